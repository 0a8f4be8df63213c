import Foundation
import KeyproofLanguage
import KeyproofReference

// Questions about a row that the app's code has stored, with the settings that it really gave it.
extension Simulation {
  /// The app's rows on the phone in hand that a call has written since the clock read `stamp`.
  package func rows(writtenAfter stamp: Stamp) -> [Match] {
    keychain.slots.indices.compactMap { index in
      guard !keychain.slots[index].isForeign, let row: Row = household.phone.rows.live(index),
        row.stamp > stamp
      else { return nil }
      return keychain.record(of: row, at: index).map { Match(index: index, record: $0) }
    }
  }

  /// What a read of the row would return to whoever has the phone, with none of the app's code in
  /// the way. It is tried with `options`, and in each context that the app still holds.
  package func secret(
    inRow row: Int, options: CallOptions, contextNames: [String], passwordHolder: PasswordHolder?
  ) -> Data? {
    let held: [ContextHandle] = contexts.compactMap(\.handle)
    for context in [nil] + held {
      var (trial, names, given): (Simulation, [String], CallOptions) = (self, contextNames, options)
      if let context: ContextHandle {
        (names, given.context, trial.namedContexts) = (["kept"], 0, ["kept": context])
      }
      let outcome: Outcome? = try? trial.call(
        .call(.read, 0, given), names: Names(items: [""], contexts: names), rows: [row],
        passwordHolder: passwordHolder)
      let stored: Row? = household.phone.rows.live(row)
      if let secret: Stamp = outcome?.secret, secret == stored?.stamp {
        return keychain.record(of: stored, at: row)?.data
      }
    }
    return nil
  }

  /// In `condition`, the row is item 0.
  package func holds(_ condition: Condition, ofRow row: Int) -> Bool {
    var trial: Simulation = self
    var catalog: Catalog = Catalog(items: [], steps: [])
    catalog.entries = [trial.entry(for: row, isForeign: false)]
    catalog.rowCount = keychain.slots.count
    return Monitor(catalog: catalog, platform: platform).holds(condition, in: household)
  }
}
