import KeyproofArguments
import KeyproofSIP

extension Domain {
  static let systemIntegrityProtection: Domain = Domain(
    commands: Command.sipQueries, verifyInvariants: IntegrityInvariants.verify, section: nil,
    counterexample: nil)
}

extension Option {
  fileprivate static let actor: Option = Option(
    "as", choices: MacStep.Actor.allCases.map(\.rawValue), help: "Who tries (default: root).")
  fileprivate static let disabled: Option = Option(
    "disabled", help: "The Mac started with protection off.")
  fileprivate static let via: Option = Option(
    "via", choices: MacStep.Route.allCases.map(\.rawValue), help: "The way in (default: debugger).")
  fileprivate static let entitled: Option = Option(
    "entitled", help: "The program has an entitlement that is private to Apple.")
  fileprivate static let signed: Option = Option(
    "signed", help: "The kext is signed by Apple, or with a Developer ID for kexts.")
  fileprivate static let unsigned: Option = Option(
    "unsigned", help: "The kext has no such signature.")

}

extension Command {
  fileprivate static let sipQueries: [Command] = [
    sipQuery("write", "a path can be written", example: "/usr/bin/tool --as installer") { _ in
      .write
    },
    sipQuery("mount", "a folder can be mounted over", example: "/System --disabled") { _ in .mount
    },
    sipQuery(
      "attach", "the program at a path can be entered", options: [.via, .entitled],
      example: "/bin/ls --via dyld"
    ) {
      .attach(isEntitled: $0.has(.entitled), by: $0[.via].flatMap(MacStep.Route.init) ?? .debugger)
    },
    sipQuery(
      "load-kext", "a kernel extension loads", options: [.signed, .unsigned],
      example: "/Library/Extensions/Driver.kext --unsigned"
    ) { arguments in
      let given: [Option] = [Option.signed, .unsigned].filter(arguments.has)
      guard given.count < 2 else { throw UsageError("give --signed or --unsigned, not both") }
      return .loadKext(isSigned: given.first.map { $0 == .signed })
    },
  ]

  private static func sipQuery(
    _ verb: String, _ question: String, options: [Option] = [], example: String,
    deed: @escaping @Sendable (Arguments) throws -> IntegrityQuery.Deed
  ) -> Command {
    Command(
      usage: Usage(
        "keyproof sip query \(verb)",
        summary: "Ask whether \(question) under System Integrity Protection.",
        operands: "PATH", count: 1...1, options: [.actor, .disabled] + options + Option.answering,
        examples: ["keyproof sip query \(verb) \(example)"])
    ) { arguments, console in
      let query: IntegrityQuery = IntegrityQuery(
        try deed(arguments), at: try MacPath(parsing: arguments.operands[0]),
        as: arguments[.actor].flatMap(MacStep.Actor.init) ?? .root,
        isProtected: !arguments.has(.disabled))
      return try query.permission(
        pinning: arguments.pins(), options: arguments.verifierOptions(console)
      )
      .report(warnings: [], arguments, console)
    }
  }
}
