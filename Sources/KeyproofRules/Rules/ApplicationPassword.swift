import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  /// The context holds the right application password.
  var hasApplicationPassword: Term { Term(passwordInContext == .right) && knowsApplicationPassword }

  func askForApplicationPassword(when needed: Term, in dialect: Dialect) {
    given(needed) {
      refuseInvalidatedContext(in: dialect)
      if passwordHolder == .app {
        apply(
          Rule(
            "app-supplies-password",
            defines: "An application password that the app holds serves whoever has the app."),
          when: state.isStolen && hasApplicationPassword)
      }
      if passwordHolder == .user {
        apply(
          Rule(
            "user-types-password",
            defines: "An application password that only the user holds takes a prompt each time."),
          when: Term(passwordInContext == .missing))
      }
      given(!hasApplicationPassword) {
        prompt(in: dialect)
        end(
          withError: .authenticationFailed, in: dialect,
          when: Term(passwordInContext != .missing || options.user == .wrong)
            || !knowsApplicationPassword,
          Rule(
            "application-password-needed",
            "The application password is needed to store and to read, even under `or`.",
            .sourceCode,
            source: "SecAccessControl.m; WWDC15 session 706"))
      }
    }
  }

  private var passwordInContext: CallOptions.Password {
    passwordHolder == .user && options.password == .right ? .missing : options.password
  }

  /// An adversary has it only if the app does.
  private var knowsApplicationPassword: Term { Term(passwordHolder == .app) || !state.isStolen }
}
