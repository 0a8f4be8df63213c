import KeyproofAudit
import KeyproofCore
import KeyproofDocuments

func place(_ line: Int, in context: String = "load()") -> AppDescription.Place {
  AppDescription.Place(file: "Vault.swift", line: line, context: context)
}

/// A read on `line`, which a push reaches from line 1.
func reliance(
  _ item: String, on promises: [String], line: Int = 9, context: String = "load()",
  rule: AuditRule = .lockedRead, doubt: String? = nil
) -> AppDescription.Reliance {
  let harm = place(line, in: context)
  return AppDescription.Reliance(
    rule: rule, item: item, promises: promises, place: harm, path: [place(1, in: "push()"), harm],
    message: "It fails for \(item).", fix: "Mend it.", doubt: doubt)
}

/// `shut` cannot be read on a locked phone, and `open` can.
func lockedApp(_ reliances: [AppDescription.Reliance]) -> AppDescription {
  var app = AppDescription()
  app.policy = """
    version: 1
    ios: 18
    items:
      shut: {expect: {readable: [locked, locked and unlocked]}}
      open: {accessible: always, expect: {readable: locked}}
    """
  app.reliances = reliances
  return app
}

let (shut, vacuous) = ("shut/readable/locked", "shut/readable/locked and unlocked")
let proved = "open/readable/locked"

var quickOptions: VerifierOptions {
  var options = VerifierOptions()
  options.engine = .explorer
  return options
}

func audit(
  _ app: AppDescription, base: AppDescription? = nil, overrides: Overrides = Overrides(),
  options: VerifierOptions = quickOptions
) throws -> AuditOutcome {
  try AuditOutcome(
    of: AppVersion(app, policyFile: "new", overrides: overrides),
    base: base.map { try AppVersion($0, policyFile: "old") }, options: options)
}
