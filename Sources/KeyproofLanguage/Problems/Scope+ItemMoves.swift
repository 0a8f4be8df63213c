extension Scope {
  /// The calls on items from which histories are built.
  func itemMoves(for catalog: Catalog) -> [Move] {
    let pairedRows: [Int] = pairedItems.map { catalog.entries[$0].row }
    var moves: [Move] = Self.pairedMoves(onRows: pairedRows, of: catalog)
    let calls: [ItemCall] = ItemCall.allCases.sorted { $0.rank < $1.rank }
    for (item, entry) in catalog.entries.enumerated() {
      let isPaired: Bool = pairedRows.contains(entry.row)
      for call: ItemCall in calls where call.exemption(for: entry.settings) == nil {
        for options: CallOptions in catalog.options(thatMatterTo: call, on: item) {
          var slotted: SlottedStep = SlottedStep(.call(call, item, options))
          if isPaired && !options.isOtherApp {
            if call.isPaired { continue }
            // On a paired item a write may change a row, but must not add one by itself.
            slotted.needsAliveItem = call.effects.contains(.adds)
          }
          moves.append([slotted])
        }
      }
    }
    return moves
  }

  /// The adds and the deletes of both items of a `needs`.
  private static func pairedMoves(onRows rows: [Int], of catalog: Catalog) -> [Move] {
    guard !rows.isEmpty else { return [] }
    let gone: ExpectedOutcome = ExpectedOutcome([.errSecSuccess, .errSecItemNotFound])
    var moves: [Move] = []
    for first: ItemIndex in catalog.items(inRow: rows[0]) {
      for second: ItemIndex in catalog.items(inRow: rows[1]) {
        // Calls on rows of their own give the same in either order.
        let orders: [[ItemIndex]] =
          [[first, second]] + (catalog.hasNamesakes ? [[second, first]] : [])
        for call: ItemCall in ItemCall.allCases where call.isPaired {
          let outcome: ExpectedOutcome = call.effects == .removes ? gone : .success
          moves += orders.map { $0.map { SlottedStep(.call(call, $0), expecting: outcome) } }
        }
      }
    }
    return moves
  }
}

extension Catalog {
  /// The default options, and each other choice that can leave the rows as no move does.
  fileprivate func options(thatMatterTo call: ItemCall, on item: ItemIndex) -> [CallOptions] {
    let entry: Entry = entries[item]
    var choices: [CallOptions] = [CallOptions()]
    if call == .write && entry.settings.write.deletesFirst {
      // These can make the add fail once the delete has succeeded.
      let asksUser: Bool = entry.settings.protection.has(.applicationPassword)
      if asksUser { choices.append(CallOptions(password: .wrong)) }
      if entry.settings.write == .updateOrReplace { choices.append(CallOptions(user: .cancel)) }
    }
    if entry.namesakeRows != nil && !entry.settings.matchesClass && call != .add {
      choices.append(CallOptions(matchesClass: true))
    }
    if entry.foreignRow != nil { choices.append(CallOptions(isOtherApp: true)) }
    return choices
  }
}

extension ItemCall {
  /// Single changes come first, then uses, then calls that are made of several.
  fileprivate var rank: Int { effects.rawValue.nonzeroBitCount > 1 ? 2 : changesRow ? 0 : 1 }
}
