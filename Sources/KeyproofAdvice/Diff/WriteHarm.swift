import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// What a write of an item destroys, beside the value that it replaces.
enum WriteHarm {
  /// Steps in which it takes away or overwrites another item's secret.
  static func toOther(_ other: Item, byWriting item: Item, in circumstances: Circumstances)
    -> Demonstration?
  {
    guard item.clashes(with: other) else { return nil }
    return Demonstration(
      [.call(.add, 0), .call(.write, 1)], items: [other, item], in: circumstances
    ) {
      $0.outcomes[0].succeeded
        && $0.last.phone.rows.live(0)?.stamp != $0.households[1].phone.rows.live(0)?.stamp
    }
  }

  /// Whether a write that fails, on a locked phone, can leave no value at all.
  static func losesValue(of item: Item, in circumstances: Circumstances) -> Bool {
    guard item.settings.write.deletesFirst else { return false }
    return Demonstration(
      [.call(.add, 0), .reboot, .call(.write, 0)], items: [item], in: circumstances
    ) {
      $0.outcomes[0].succeeded && $0.last.phone.rows.live(0) == nil
    } != nil
  }
}
