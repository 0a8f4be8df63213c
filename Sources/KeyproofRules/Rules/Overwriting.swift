import KeyproofCore
import KeyproofLanguage
import KeyproofProver

// What the app does in several SecItem calls. Each part is a call of its own.
extension Derivation {
  func write(_ item: ItemIndex, _ options: CallOptions) {
    let strategy: WriteStrategy = specification.catalog.entries[item].settings.write
    let update: Request = Request(call: .update, item: item, rewritesAll: strategy == .updateAll)
    switch strategy {
    case .updateValue, .updateAll:
      goOn(after: [.errSecItemNotFound]) { make(update, options) }
      addReplacingNamesakes(item, options)
    case .deleteAdd: replace(item, options, deletingWhen: true)
    case .addOnly:
      let statuses: [Status: Term] = attempt { addReplacingNamesakes(item, options) }
      apply(
        Rule(
          "add-only-write-keeps-old",
          defines: "An app that only adds cannot store a new value while the old row is there."),
        when: statuses[.errSecDuplicateItem] ?? false)
      end(withStatuses: statuses)
    case .addUpdate:
      goOn(after: [.errSecDuplicateItem]) { addReplacingNamesakes(item, options) }
      apply(
        Rule(
          "write-updates-duplicate",
          defines: "An `add-update` write updates the value once its add has met a duplicate."))
      make(update, options)
    case .updateOrReplace: updateOrReplace(item, options)
    }
  }

  func addReplacingNamesakes(_ item: ItemIndex, _ options: CallOptions) {
    let entry: Catalog.Entry = specification.catalog.entries[item]
    let add: Request = Request(call: .add, item: item)
    guard entry.settings.replacesNamesakes, let namesakes: [Int] = entry.namesakeRows else {
      return make(add, options)
    }
    let statuses: [Status: Term] = attempt { make(add, options) }
    given((statuses[.errSecSuccess] ?? false) && isAppsOwnCall) {
      for row: Int in namesakes {
        let isDeleted: Term = succeeds {
          call(with: options) { given(holdsSecret(row)) { delete(row) } }
        }
        apply(
          Rule(
            "add-replaces-namesakes",
            defines:
              "Some libraries, as they add an item, delete the others that its query matches."
          ), when: isDeleted)
      }
    }
    end(withStatuses: statuses)
  }

  private func updateOrReplace(_ item: ItemIndex, _ options: CallOptions) {
    let count: Number = effect.count
    let isFound: Term = succeeds { make(Request(call: .find, item: item), options) }
    effect.count = count
    let update: Request = Request(
      call: .update, item: item, holdsClass: !specification.items[item].protection.hasACL)
    given(isFound) { end(withStatuses: [.errSecSuccess: succeeds { make(update, options) }]) }
    replace(item, options, deletingWhen: isFound)
  }

  /// Deletes, whatever the status, and then adds.
  private func replace(_ item: ItemIndex, _ options: CallOptions, deletingWhen condition: Term) {
    let isDeleted: Term = succeeds {
      given(condition) { make(Request(call: .delete, item: item), options) }
    }
    apply(
      Rule(
        "write-deletes-first",
        defines: "A write that deletes before it adds loses the old secret, even if the add fails."),
      when: isDeleted)
    addReplacingNamesakes(item, options)
  }

  /// Makes a call whose status ends nothing. Returns when it succeeds.
  private func succeeds(_ body: () -> Void) -> Term { attempt(body)[.errSecSuccess] ?? false }
}
