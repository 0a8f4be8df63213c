import KeyproofATS
import KeyproofATSReference
import KeyproofArguments
import KeyproofCore
import KeyproofLanguage
import KeyproofSIP
import KeyproofVerifier

extension Option {
  fileprivate static let tls: Option = Option(
    "tls", value: "VERSION", help: "The newest TLS version that the server offers (default: 1.3).")
  fileprivate static let noForwardSecrecy: Option = Option(
    "no-forward-secrecy", help: "The server offers no forward secrecy. --tls then defaults to 1.2.")
  fileprivate static let load: Option = Option(
    "load", choices: Connection.Load.allCases.map(\.rawValue),
    help: "Who loads it: URLSession (app, the default), a web view, or AVFoundation.")
  fileprivate static let releases: Option = Option(
    "ios", value: "N",
    help: "A release or a range (default: \(Circumstances.defaultReleases.text)).")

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

  fileprivate static let answering: [Option] = [
    assume, expectedPermission, format, engine, timeout,
  ]
}

extension Command {
  static let otherPolicies: [Command] = [
    atsQuery,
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

  private static let atsQuery: Command = Command(
    usage: Usage(
      "keyproof ats query",
      summary: "Ask whether App Transport Security allows a URL. Nothing is contacted.",
      operands: "PLIST URL", count: 2...2,
      options: [.tls, .noForwardSecrecy, .load, .releases, .allAssumptions] + Option.answering,
      examples: [
        "keyproof ats query Info.plist http://cdn.example.com/a.png --load web",
        "keyproof ats query Info.plist https://api.example.com --tls 1.1 --expect no",
      ])
  ) { arguments, console in
    let request: LoadRequest = try LoadRequest(
      url: arguments.operands[1], tls: arguments.parsed(.tls, by: TLSVersion.init(parsing:)),
      hasForwardSecrecy: !arguments.has(.noForwardSecrecy),
      load: arguments[.load].flatMap(Connection.Load.init) ?? .app)
    let circumstances: TransportCircumstances = TransportCircumstances(
      releases: try arguments.parsed(.releases, by: Release.range(parsing:))
        ?? Circumstances.defaultReleases,
      pinned: try arguments.pins(), opensDisputed: arguments.has(.allAssumptions))
    let options: VerifierOptions = try arguments.verifierOptions(console)
    let plist: InfoPlist = try InfoPlist(path: arguments.operands[0])
    var warnings: [String] = plist.warnings
    if request.connection.tls == nil, arguments.has(.tls) || arguments.has(.noForwardSecrecy) {
      warnings.append("warning: --tls and --no-forward-secrecy say nothing of a cleartext URL")
    }
    return plist.settings.permission(for: request, under: circumstances, options: options)
      .report(warnings: warnings, arguments, console)
  }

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

extension Arguments {
  /// `--assume`, for a model with assumptions of its own.
  fileprivate func pins<Name: CaseIterable & Hashable & RawRepresentable<String>>()
    throws(UsageError)
    -> [Name: Bool]
  {
    var pins: [Name: Bool] = [:]
    for pin: Substring in all(.assume).flatMap({
      $0.split(separator: ",", omittingEmptySubsequences: false)
    }) {
      let parts: [String] = pin.split(separator: "=", maxSplits: 1).map {
        String($0).trimmed.lowercased()
      }
      guard parts.count == 2, let value: Bool = Bool(parts[1]) else {
        throw UsageError("--assume takes NAME=true or NAME=false, not \(String(pin).cited)")
      }
      guard let name: Name = Name(rawValue: parts[0]) else {
        throw UsageError(
          "--assume: "
            + unknownMessage("assumption", parts[0], among: Name.allCases.map(\.rawValue)))
      }
      pins[name] = value
    }
    return pins
  }
}
