import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// One version of an app, as the scanner describes it.
package struct AppVersion: Sendable {
  package let description: AppDescription
  package let implied: ImpliedPolicy
  /// Each file of a place, as every version of the app spells it.
  private let commonNames: [String: String]
  private let itemsByName: [String: Item]
  private let uses: [String: AppDescription.ItemUse]

  /// `policyFile` is what results and errors call the policy. `commonName` is asked at once, so it
  /// may look at files that are then removed.
  package init(
    _ description: AppDescription, policyFile: String, overrides: Overrides = Overrides(),
    commonName: (String) -> String = { $0 }
  ) throws(DocumentError) {
    self.description = description
    implied = try ImpliedPolicy(
      description.policy.trimmed.isEmpty ? "items: {}" : description.policy, file: policyFile,
      overrides: overrides)
    let places: [AppDescription.Place] =
      description.reliances.map(\.place) + description.items.flatMap { $0.writes + $0.reads }
    commonNames = Dictionary(
      uniqueKeysWithValues: places.map(\.file).uniqued().map { ($0, commonName($0)) })
    itemsByName = Dictionary(implied.policy.items.map { ($0.name, $0) }) { first, _ in first }
    uses = Dictionary(description.items.map { ($0.name, $0) }) { first, _ in first }
  }

  package var policy: Policy { implied.policy }

  /// Without the files and defaults that go with them, and without the copies.
  package var keychainItems: [Item] {
    policy.items.filter { !$0.settings.kind.isAppData && !description.copies.contains($0.name) }
  }

  /// Those, with `*` for a name that is wholly unknown.
  var spelledItems: [Item] { keychainItems.map(spelled) }

  package func use(of item: Item) -> AppDescription.ItemUse {
    uses[item.name] ?? AppDescription.ItemUse(name: item.name, writes: [], reads: [], deletes: [])
  }

  /// The names that the code gives an item's row, as far as they are known.
  package func names(ofItem name: String) -> [(key: String, value: String)] {
    guard let item: Item = itemsByName[name].map(spelled) else { return [] }
    let names: [(String, String?)] = [
      ("service", implied.askedServices[name]), ("account", item.account),
    ]
    return names.compactMap { key, value in
      [nil, "", "*"].contains(value) ? nil : (key, value ?? "")
    }
  }

  func knowsAccount(ofItem name: String) -> Bool {
    itemsByName[name].map(spelled)?.account.contains("*") != true
  }

  /// Where the code stores an item or, failing that, uses it.
  package func place(ofItem name: String?) -> AppDescription.Place? {
    guard let name: String else { return nil }
    return uses[name].flatMap { ($0.writes + $0.reads + $0.deletes).first }
      ?? policy.sources[name]?.first.map {
        AppDescription.Place(file: $0.file, line: $0.line, context: "")
      }
  }

  /// A place as another version would have it, whatever lines were added above.
  func lineless(_ place: AppDescription.Place) -> AppDescription.Place {
    AppDescription.Place(
      file: commonNames[place.file] ?? place.file, line: 0, context: place.context)
  }

  /// `file` is spelled as in a lineless place.
  func hasUses(inFile file: String) -> Bool { commonNames.values.contains(file) }

  /// What tells an item's row from the others. Nil for a name that the policy lacks.
  func row(ofItem name: String) -> ItemRow? { itemsByName[name].map { ItemRow(spelled($0)) } }

  private func spelled(_ item: Item) -> Item {
    var copy: Item = item
    if !use(of: item).namesAccount { copy.account = "" }
    if !use(of: item).knowsAccount { copy.account = "*" }
    // A library that is given no service takes the bundle's identifier.
    if !use(of: item).knowsService || implied.libraries[item.name] != nil {
      copy.service = item.service ?? "*"
    }
    return copy
  }
}
