import Foundation
import KeyproofCore
import KeyproofLanguage
import KeyproofReference

// Steps as a scenario writes them, calls included.
extension Simulation {
  /// Takes steps joined by `then`, and checks their expected outcomes. If one cannot be read,
  /// none is taken.
  package mutating func perform(_ text: String) throws(DeviceError) {
    var trial: Simulation = self
    let added: [String] = Self.namesAdded(in: text)
    for name: String in added where !trial.keychain.names.values.contains(name) {
      let table: Table = .genericPassword
      let attributes: [String: AttributeValue] = [
        Attribute.account: AttributeValue(name), Attribute.group: AttributeValue(accessGroups[0]),
        Attribute.synchronizable: AttributeValue(0),
      ]
      _ = trial.keychain.row(for: table.completing(attributes), in: table)
    }
    let named: [(key: Int, value: String)] = trial.keychain.names.sorted { $0.key < $1.key }
    var names: Names = Names(items: named.map(\.value))
    var steps: [ScriptedStep?] = []
    for part: String in Self.splitAtEndings(text) {
      do {
        steps +=
          Event.endingWords.contains(part.lowercased())
          ? [nil] : try [ScriptedStep](parsing: part, names: &names)
      } catch {
        throw DeviceError("\(part.cited): \(error.message)")
      }
    }
    guard !steps.contains(where: { $0?.expected?.isMaybe == true }) else {
      throw DeviceError("\(text.cited): a device has fixed assumptions, so leave out 'maybe'")
    }
    self = trial
    for scripted: ScriptedStep? in steps {
      if let scripted: ScriptedStep, scripted.step.isCall {
        let outcome: Outcome = try call(scripted.step, names: names, rows: named.map(\.key))
        try scripted.require(outcome, names: names)
      } else {
        try perform(scripted.map { .step($0.step) } ?? .terminate)
      }
    }
  }

  /// Makes a call whose items stand for `rows`.
  package mutating func call(
    _ written: Step, names: Names, rows: [Int], passwordHolder: PasswordHolder? = nil
  ) throws(DeviceError) -> Outcome {
    let contexts: [ContextIndex] = names.contexts.map { name in
      let handle: ContextHandle = namedContexts[name] ?? ContextHandle()
      namedContexts[name] = handle
      return number(of: handle)
    }
    let step: Step = written.renumbered(items: { $0 }, contexts: { contexts[$0] })
    if let obstacle: Obstacle = household.obstacle(to: step, on: platform) {
      throw DeviceError("\(written.text(names).cited) cannot happen: \(obstacle.rawValue)")
    }
    let isForeign: Bool = step.options?.isOtherApp == true || household.isHeldByAnotherApp
    var catalog: Catalog = Catalog(items: [], steps: [])
    catalog.entries = rows.map { entry(for: $0, isForeign: isForeign) }
    for index in rows.indices { catalog.entries[index].settings.passwordHolder = passwordHolder }
    catalog.rowCount = keychain.slots.count
    let target: Int? = step.item.map { catalog.entries[$0].foreignRow ?? rows[$0] }
    let earlier: Record? = target.flatMap { keychain.record(of: household.phone.rows[$0], at: $0) }
    let outcome: Outcome = take(step, with: catalog) ?? Outcome()
    promptCount += outcome.prompts
    if let target: Int, let row: Row = household.phone.rows.live(target),
      keychain.record(of: row, at: target) == nil
    {
      let slot: Keychain.Slot = keychain.slots[target]
      var record: Record =
        earlier ?? Record(slot.attributes, in: slot.table, protection: row.protection, data: Data())
      record.data = Data(UUID().uuidString.utf8)
      keychain.keep(record, at: target, in: household)
    }
    return outcome
  }

  /// A row as a step sees it: with the settings that the app's code last stored it under.
  mutating func entry(for row: Int, isForeign: Bool) -> Catalog.Entry {
    let slot: Keychain.Slot = keychain.slots[row]
    let protection: Protection? = slot.usage.protections.last
    var settings: ItemSettings = ItemSettings(
      kind: slot.table.kind ?? .certificate, accessible: protection?.accessible,
      flags: protection?.flags, isSynchronizable: slot.attributes.isSynchronizable)
    settings.namesGroup = slot.usage.namesGroup
    return Catalog.Entry(
      settings: settings, row: row,
      foreignRow: isForeign
        ? keychain.row(for: slot.attributes, in: slot.table, isForeign: true) : nil)
  }

  /// The plain words after `add` and `write`, which may name an item that is not there yet.
  private static func namesAdded(in text: String) -> [String] {
    let words: [String] = text.split(whereSeparator: \.isWhitespace).map(String.init)
    return words.indices.dropFirst().filter { index in
      ["add", "write"].contains(words[index - 1].lowercased())
        && (index == 1 || words[index - 2].lowercased() == "then")
        && words[index].quotedIfNeeded == words[index]
    }.map { words[$0] }
  }

  /// Cuts a chain apart if it holds a word that the scenario language lacks.
  private static func splitAtEndings(_ text: String) -> [String] {
    let parts: [String] = text.components(separatedBy: " then ").map(\.trimmed)
    return parts.contains { Event.endingWords.contains($0.lowercased()) } ? parts : [text]
  }
}

extension ScriptedStep {
  fileprivate func require(_ outcome: Outcome, names: Names) throws(DeviceError) {
    guard let expected: ExpectedOutcome, !outcome.meets(expected) else { return }
    let actual: ExpectedOutcome = ExpectedOutcome(
      [outcome.status], prompts: expected.prompts.map { _ in outcome.prompts },
      count: expected.count.map { _ in outcome.count })
    throw DeviceError("\(step.text(names).cited) gave \(actual.text), not \(expected.text)")
  }
}

extension Keychain {
  /// What steps and policies call each of the app's rows: its account, and where several share
  /// that, `account-2` and so on for the later ones.
  package var names: [Int: String] {
    let own: [Int] = slots.indices.filter { !slots[$0].isForeign }
    let accounts: [String] = own.map { slots[$0].account.isEmpty ? "item" : slots[$0].account }
    var taken: Set<String> = Set(accounts)
    var uses: [String: Int] = [:]
    var names: [Int: String] = [:]
    for (row, account) in zip(own, accounts) {
      var name: String = account
      if var use: Int = uses[account] {
        repeat {
          use += 1
          name = "\(account)-\(use)"
        } while !taken.insert(name).inserted
        uses[account] = use
      } else {
        uses[account] = 1
      }
      names[row] = name
    }
    return names
  }
}

extension Keychain.Slot {
  /// The account, or a key's application tag.
  package var account: String { attributes[table.nameField]?.text ?? "" }

  /// The service, or an internet password's server.
  package var service: String {
    (attributes[Attribute.service] ?? attributes[Attribute.server])?.text ?? ""
  }

  package var group: String { attributes[Attribute.group]?.text ?? "" }
}
