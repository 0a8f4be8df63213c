import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofArguments
import KeyproofCommands
import KeyproofCore
import KeyproofVerifier
import Synchronization
import Testing

struct Run {
  let code: ExitCode
  let output: String
  let error: String

  init(_ words: [String]) {
    let streams = Streams()
    code = Program.run(
      words,
      console: Console(
        output: { text in streams.text.withLock { $0.output += text } },
        error: { text in streams.text.withLock { $0.error += text } }))
    (output, error) = streams.text.withLock { $0 }
  }

  var answer: String { String(output.prefix { $0 != ":" }) }

  private final class Streams: Sendable {
    let text = Mutex((output: "", error: ""))
  }
}

final class Folder {
  let path = NSTemporaryDirectory() + "keyproof-test-\(UUID().uuidString)"

  init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  @discardableResult
  func write(_ data: Data, to name: String = "Info.plist") throws -> String {
    try data.write(to: URL(fileURLWithPath: "\(path)/\(name)"))
    return "\(path)/\(name)"
  }

  @discardableResult
  func plist(_ ats: [String: Any], format: PropertyListSerialization.PropertyListFormat = .xml)
    throws -> String
  {
    try write(
      PropertyListSerialization.data(
        fromPropertyList: [
          "NSAppTransportSecurity": ats, "CFBundleName": "Caf\u{E9}", "List": [1, 2],
        ] as [String: Any],
        format: format, options: 0))
  }

  /// A policy beside Info.plist, with these lines in its transport section.
  func policyPath(_ lines: [String], top: String = "") throws -> String {
    let section = (["plist: Info.plist"] + lines).map { "  \($0)\n" }.joined()
    return try write(Data("transport:\n\(section)\(top)\n".utf8), to: "keyproof.yaml")
  }

  func policy(_ ats: [String: Any], _ lines: String..., top: String = "") throws -> TransportPolicy
  {
    try plist(ats)
    return try TransportPolicy.load(path: policyPath(lines, top: top))
  }
}

let repository = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/../.."

let http = "NSExceptionAllowsInsecureHTTPLoads"
let subdomains = "NSIncludesSubdomains"
let minimum = "NSExceptionMinimumTLSVersion"
let secrecy = "NSExceptionRequiresForwardSecrecy"
let arbitrary = "NSAllowsArbitraryLoads"
let local = "NSAllowsLocalNetworking"

func domains(_ entries: [String: [String: Any]], _ globals: [String: Any] = [:]) -> [String: Any] {
  globals.merging(["NSExceptionDomains": entries]) { $1 }
}

func options(_ engine: VerifierOptions.Engine = .both) -> VerifierOptions {
  var options = VerifierOptions()
  options.engine = engine
  return options
}

func message(of body: () throws -> Void) -> String {
  do { try body() } catch { return "\(error)" }
  return "no error"
}

struct Seeded: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    return (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
  }

  mutating func pick<Value>(_ values: [Value]) -> Value {
    values[Int.random(in: values.indices, using: &self)]
  }
}
