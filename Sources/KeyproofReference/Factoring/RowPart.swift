import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// Numbers the values and the views of one row's part, and of those of the rows like it.
final class RowPart {
  let tracksOrigins: Bool
  let syncs: Bool
  /// What an outline leaves out of it, of all that the exact model holds.
  let omissions: ModelOutline.Omissions
  /// The contexts whose matches can meet this row: its own, then the common ones.
  let contexts: [ContextIndex]
  let ownContexts: [ContextIndex]
  /// The catalog of a household that holds only this row, as its first.
  let catalog: Catalog
  private(set) var values: [RowState] = []
  private(set) var views: Numbering<RowView> = Numbering()
  private(set) var memories: Numbering<RowMemory> = Numbering()
  private(set) var sharerLists: Numbering<[Int]> = Numbering()
  let layout: Layout
  private let observations: Observations
  private var keys: StateTable = StateTable()
  /// For each form from 1, a row that has it.
  private var examples: [Row?] = [nil]

  init(like row: Int, in layout: Layout, tellsSecretsApart: Bool) {
    (self.layout, observations, tracksOrigins) = (
      layout, layout.observations[row], layout.tracksOrigins[row]
    )
    syncs = layout.syncs(row: row)
    var omitted: ModelOutline.Omissions = layout.outline?.omissions[row] ?? []
    if !tellsSecretsApart { omitted.remove(.secrets) }
    omissions = omitted
    ownContexts = layout.ownContexts[row]
    contexts = ownContexts + layout.commonContexts
    var alone: Catalog = layout.catalog
    alone.entries = alone.entries.filter { $0.row == row }
    for index: Int in alone.entries.indices { alone.entries[index].row = 0 }
    catalog = alone

    let fresh: ContextState = ContextState(
      of: Context(), on: SecureEnclave(uid: 0, hasSensor: true))
    _ = memories.number(of: RowMemory(contexts: ownContexts.map { _ in fresh }))
    _ = sharerLists.number(of: [])
    _ = number(
      of: RowState(
        copies: Array(repeating: RowCopy(), count: layout.cloudPlace + 1),
        tellsSecretsApart: tellsSecretsApart && !omitted.contains(.secrets), omissions: omitted))
  }

  var bytes: Int { keys.bytes + values.count * (80 + 12 * layout.cloudPlace) }

  func number(of value: RowState) -> Int {
    let number: Int = keys.number {
      value.pack(syncs: syncs, tracksOrigins: tracksOrigins, into: &$0)
    }
    if number == values.count { values.append(value) }
    return number
  }

  func view(of number: Int, closeness: Closeness) -> Int {
    let value: RowState = values[number]
    let hand: RowCopy = value.copies[0]
    var view: RowView = RowView(form: hand.form, damage: hand.damage, memory: value.memory)
    if closeness == .fine {
      (view.isWatched, view.sharers) = (value.isWatched(at: 0), hand.sharers)
      view.isFromAnotherPhone =
        observations.contains(.origins) && hand.isLive && hand.origin != RowCopy.phoneInHand
      view.isInBackup =
        observations.contains(.latestBackup) && value.copies[layout.firstBackupPlace].form != 0
      view.isInCloud = observations.contains(.cloud) && value.copies[layout.cloudPlace].isLive
    }
    return views.number(of: view)
  }

  func value(after change: HandChange, of number: Int) -> Int {
    var value: RowState = values[number]
    value.memory = change.memory
    if change.isNew {
      let stamp: Stamp = value.nextStamp
      value.copies[0] = change.copy
      value.copies[0].stamp = stamp
      if change.startsWatch { value.watched = stamp }
    } else if change.copy.form == 0 {
      value.copies[0] = RowCopy()
    } else {
      (value.copies[0].form, value.copies[0].damage) = (change.copy.form, change.copy.damage)
    }
    return self.number(of: value)
  }

  func value(of number: Int, tellingSecretsApart: Bool, watchingHandCopy: Bool) -> Int {
    var value: RowState = values[number]
    value.tellsSecretsApart = tellingSecretsApart
    if watchingHandCopy && value.copies[0].isLive { value.watched = value.copies[0].stamp }
    return self.number(of: value)
  }

  /// A row of this form, under any keys; nil for form 0.
  func example(of form: UInt8) -> Row? { form == 0 ? nil : examples[Int(form) - 1] }

  func form(of row: Row) -> UInt8 {
    var row: Row = row
    (row.isHeld, row.isInClear) = (false, false)
    if row.isTombstone {
      if examples[0] == nil { examples[0] = row }
      return 1
    }
    for index: Int in 1..<examples.count where examples[index]?.protection == row.protection {
      return UInt8(index + 1)
    }
    examples.append(row)
    return UInt8(examples.count)
  }

  func number(ofSharers rows: [Int]) -> UInt16 {
    rows.isEmpty ? 0 : UInt16(sharerLists.number(of: rows))
  }

  /// The number of what the process on this phone holds for the row, which lies there at `index`.
  func memory(on phone: Phone, at index: Int) -> Int {
    let isHeld: Bool = phone.rows[index]?.isHeld == true
    if contexts.isEmpty && !isHeld { return 0 }
    return memories.number(
      of: RowMemory(
        isHeld: isHeld,
        contexts: ownContexts.map { ContextState(of: phone.contexts[$0], on: phone.enclave) },
        fittingContexts: contexts.filter { phone.matchFits(phone.contexts[$0], row: index) }))
  }
}
