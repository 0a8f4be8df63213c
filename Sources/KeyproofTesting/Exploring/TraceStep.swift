import KeyproofCore
import KeyproofLanguage
import KeyproofSimulator

/// One step of a trace.
struct TraceStep: Hashable {
  enum Action: Hashable {
    case launch
    case run(entryPoint: String)
    case event(Event)
  }

  let action: Action
  /// In the order in which they happen.
  var disturbances: [Disturbance] = []

  /// `launch`, `lock`, or `run save [lock before call 2] [cancel at call 3]`.
  var text: String {
    let head: String =
      switch action {
      case .launch: "launch"
      case .run(let name): "run \(name)"
      case .event(let event): event.text
      }
    return disturbances.reduce(head) { text, disturbance in
      switch disturbance {
      case .event(let event, let call): "\(text) [\(event.text) before call \(call)]"
      case .answer(let answer, let call): "\(text) [\(answer.name) at call \(call)]"
      }
    }
  }
}

extension TraceStep {
  init(parsing text: String, entryPoints: [String]) throws(DeviceError) {
    var head: String = text
    var disturbances: [Disturbance] = []
    while !entryPoints.contains(where: { head == "run \($0)" }), head.hasSuffix("]"),
      let opening: String.Index = head.lastIndex(of: "[")
    {
      disturbances.insert(try Disturbance(parsing: head[opening...].dropFirst().dropLast()), at: 0)
      head = String(head[..<opening].dropLast())
    }
    if head == "launch" {
      self.init(action: .launch, disturbances: disturbances)
    } else if head.hasPrefix("run ") {
      let name: String = String(head.dropFirst(4))
      guard entryPoints.contains(name) else {
        throw DeviceError(unknownMessage("entry point", name, among: entryPoints))
      }
      self.init(action: .run(entryPoint: name), disturbances: disturbances)
    } else {
      self.init(action: .event(try Event(parsing: text)))
    }
  }
}

extension Disturbance {
  fileprivate init(parsing text: Substring) throws(DeviceError) {
    let words: [Substring] = text.split(separator: " ")
    let subject: String = words.dropLast(3).joined(separator: " ")
    let link: String = words.suffix(3).dropLast().joined(separator: " ")
    guard let call: Int = words.last.flatMap({ Int($0) }), call >= 1,
      link == "before call" || link == "at call"
    else {
      throw DeviceError(
        "\(String(text).cited) should read like 'lock before call 2' or 'cancel at call 1'")
    }
    if link == "before call" {
      self = .event(try Event(parsing: subject), beforeCall: call)
    } else if let answer: CallOptions.User = .allCases.first(where: { $0.name == subject }) {
      self = .answer(answer, atCall: call)
    } else {
      throw DeviceError(
        unknownMessage("answer", subject, among: CallOptions.User.allCases.map(\.name)))
    }
  }
}
