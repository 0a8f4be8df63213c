import Foundation
import KeyproofLanguage
import KeyproofSimulator

/// Where the app's code has put one item, as seen from the phone.
struct ItemStorage {
  private(set) var rows: Set<Int> = []
  private(set) var defaultsKeys: Set<String> = []

  /// Notes what a store wrote, and returns whether it wrote anything. Where some of that holds one
  /// of `secrets`, the rest is taken for bookkeeping.
  mutating func note(from before: Simulation, to after: Simulation, secrets: [Data]) -> Bool {
    var written: [Match] = after.rows(writtenAfter: before.household.clock)
    var keys: [String] = after.defaultsFile.keys.filter {
      after.bytes(ofDefault: $0) != before.bytes(ofDefault: $0)
    }
    func holdsSecret(_ data: Data?) -> Bool { secrets.contains { data?.range(of: $0) != nil } }
    let (tellingRows, tellingKeys): ([Match], [String]) = (
      written.filter { holdsSecret($0.record.data) },
      keys.filter { holdsSecret(after.bytes(ofDefault: $0)) }
    )
    if !written.isEmpty || !tellingKeys.isEmpty { keys = tellingKeys }
    if !tellingRows.isEmpty || !tellingKeys.isEmpty { written = tellingRows }
    rows.formUnion(written.map(\.index))
    defaultsKeys.formUnion(keys)
    return !written.isEmpty || !keys.isEmpty
  }

  /// All that code other than the app's could read of it now.
  func contents(
    in simulation: Simulation, options: CallOptions = CallOptions(), contextNames: [String],
    passwordHolder: PasswordHolder?
  ) -> [Data] {
    let isSandboxed: Bool = simulation.household.isHeldByAnotherApp
    return rows.compactMap {
      simulation.secret(
        inRow: $0, options: options, contextNames: contextNames, passwordHolder: passwordHolder)
    } + (isSandboxed ? [] : defaultsKeys.compactMap(simulation.bytes))
  }
}

extension Simulation {
  fileprivate func bytes(ofDefault key: String) -> Data? { defaultsFile[key]?.bytes }
}

extension DefaultsValue {
  /// Equal for equal values, and with any text or data in it as it is.
  fileprivate var bytes: Data {
    switch self {
    case .data(let data): data
    case .list(let members): Data(members.map(\.bytes).joined(separator: [0]))
    case .dictionary(let members):
      Data(members.sorted { $0.key < $1.key }.flatMap { Data($0.key.utf8) + [0] + $0.value.bytes })
    case .text(let text): Data(text.utf8)
    case .null, .flag, .integer, .real, .date: Data("\(object)".utf8)
    }
  }
}
