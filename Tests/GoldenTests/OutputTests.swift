import KeyproofCommands
import TestSupport
import Testing

/// Pins every output format of every command.
struct OutputTests {
  private static let reportFormats = ReportFormat.allCases.map(\.rawValue)
  private static let examples = [
    "authenticator", "messenger", "password-manager", "wallet", "bank",
  ]

  private static let questions = [
    "session-token be read when locked", "wallet-seed be read when foreground",
    "wallet-seed be read when unlocked and locked", "session-token be read after reboot",
    "wallet-seed be read after remove-passcode then set-passcode",
    "wallet-seed be read after lock then enroll", "session-token be read by snatcher",
    "wallet-seed be read by passcode-thief", "wallet-seed be read by mdm-admin",
    "session-token be read by backup-thief", "session-token be read by icloud-thief",
  ]

  private static let informalQuestions = [
    "can session-token be saved while the phone is locked", "who can read session-token",
    "does session-token survive restoring to a new phone", "is session-token in iCloud backups",
    "does wallet-seed need Face ID", "can session-token be raed on a Tuesday",
  ]

  /// The command lines of each golden file.
  private static let cases: [String: [String]] = {
    var cases: [String: [String]] = [:]
    for format in reportFormats {
      // The slowest example shows nothing of a format that the others do not.
      cases["verify-examples-\(format)"] =
        examples
        .filter { $0 != "password-manager" || ["text", "json"].contains(format) }
        .map { "verify \($0).yaml --format \(format)" + (format == "text" ? " --proofs" : "") }
      cases["verify-mistakes-\(format)"] = ["verify mistakes.yaml --format \(format)"]
      cases["diff-\(format)"] = ["diff wallet.yaml weakened.yaml --format \(format)"]
    }
    for format in ["text", "json", "markdown", "html"] {
      cases["matrix-\(format)"] = ["matrix wallet.yaml --format \(format)"]
    }
    for format in ["text", "json"] {
      let commands: [String: [String]] = [
        "query": (questions.map { "can \($0)" } + informalQuestions).map {
          "query '\($0)' --policy wallet.yaml"
        },
        "suggest": ["token", "pin"].map { "suggest \($0) --policy mistakes.yaml" },
        "explain": ["explain", "explain -25308", "explain current-set-dies", "explain snatcher"],
        "replay": ["replay scenario.yaml"],
        "scan": ["scan App", "scan App --check --policy wallet.yaml"],
        "fuzz": ["fuzz --law steps --runs 3"],
        "ats": ["http://images.example/a", "http://10.0.0.1/"].map { "ats query Info.plist \($0)" },
        "sip": ["sip query write /var/db", "sip query load-kext /tmp/a.kext"],
        "diff-transport": ["diff bank.yaml mistakes.yaml"],
      ]
      for (name, lines) in commands {
        cases["\(name)-\(format)"] = lines.map { "\($0) --format \(format)" }
      }
    }
    cases["verify-z3"] = ["verify mistakes.yaml --engine z3 --no-hints --jobs 1 --proofs"]
    cases["counterexamples"] = [
      "verify mistakes.yaml --no-hints --format github --counterexamples found", "replay found",
      "gen-tests found --output Tests",
      "gen-tests found/token.survives.transfer.yaml --output Pinned --xctest --form refutation",
    ]
    cases["incidents"] = [
      "verify incidents.yaml --counterexamples found", "replay found", "matrix incidents.yaml",
      "gen-tests found/database.needs.token.yaml found/has-run.reaction.launch.yaml --form app --output App",
      "gen-tests found/token.reaction.watch.yaml --form app --output App --xctest",
    ]
    cases["export-smtlib"] = ["wallet", "mistakes"].map {
      "export \($0).yaml --format smtlib --output \($0) --jobs 1"
    }
    cases["export-promela"] = ["export wallet.yaml --format promela --output models"]
    cases["import"] = ["import dump.json"]
    cases["init"] = ["init"]
    cases["help"] = ["--help", "verify --help", "ats query --help", "sip --help", "audit --help"]
    cases["completions"] = ["bash", "zsh", "fish"].map { "completions \($0)" }
    return cases
  }()

  @Test(arguments: cases.keys.sorted())
  func theOutputIsAsPinned(name: String) throws {
    try expect(Transcript(#require(Self.cases[name])).text, toBeGolden: name)
  }
}
