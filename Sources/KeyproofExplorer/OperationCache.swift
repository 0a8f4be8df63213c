/// Remembers the results of operations on decision diagrams. A new result may push out an old one.
struct OperationCache: ~Copyable {
  struct Key: Equatable, BitwiseCopyable {
    let first: Int32
    let second: Int32
    let third: Int32

    /// `first` is never 0, which marks a vacant slot.
    init(_ first: Int32, _ second: Int32, _ third: Int32) {
      (self.first, self.second, self.third) = (first, second, third)
    }
  }

  /// If this is private, a debug build crashes Swift 6.3.1, whose code in other files refers to it.
  struct Entry: BitwiseCopyable {
    var key: Key = Key(0, 0, 0)
    var result: Int32 = 0
  }

  private static let mostSlots: Int = 1 << 21

  private var entries: UnsafeVector<Entry> = UnsafeVector(repeating: Entry(), count: 1 << 9)
  private var storesSinceGrowth: Int = 0

  var bytes: Int { entries.bytes }

  @inline(__always)
  func result(of key: Key) -> Int32? {
    let entry: Entry = entries[slot(of: key)]
    return entry.key == key ? entry.result : nil
  }

  /// Gives `result` back.
  @inline(__always)
  mutating func remember(_ result: Int32, of key: Key) -> Int32 {
    storesSinceGrowth &+= 1
    if storesSinceGrowth > entries.count && entries.count < Self.mostSlots { grow() }
    entries[slot(of: key)] = Entry(key: key, result: result)
    return result
  }

  mutating func removeAll() {
    entries.start.update(repeating: Entry(), count: entries.count)
    storesSinceGrowth = 0
  }

  @inline(__always)
  private func slot(of key: Key) -> Int {
    let hash: UInt64 =
      UInt64(truncatingIfNeeded: key.first) &* 0x9E37_79B9_7F4A_7C15
      &+ UInt64(truncatingIfNeeded: key.second) &* 0xD6E8_FEB8_6659_FD93
      &+ UInt64(truncatingIfNeeded: key.third) &* 0xC2B2_AE3D_27D4_EB4F
    return Int(truncatingIfNeeded: hash &>> 36) & (entries.count &- 1)
  }

  private mutating func grow() {
    var old: UnsafeVector<Entry> = UnsafeVector(repeating: Entry(), count: 2 * entries.count)
    swap(&old, &entries)
    for index: Int in 0..<old.count where old[index].key.first != 0 {
      entries[slot(of: old[index].key)] = old[index]
    }
    storesSinceGrowth = 0
  }
}
