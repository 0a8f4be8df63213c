/// Moves on their way to the shard that owns the states that they lead to.
struct ShardMessages: ~Copyable {
  /// Its key follows it in memory.
  struct Arrival: BitwiseCopyable {
    let origin: Origin
    let worlds: Worlds
    let hash: UInt32
  }

  private static var arrivalWords: Int { MemoryLayout<Arrival>.stride / 8 }

  private var words: UnsafeVector<UInt64> = UnsafeVector()
  private let stride: Int
  private(set) var count: Int = 0

  init(keyWidth: Int) { stride = Self.arrivalWords + keyWidth }

  @inline(__always)
  subscript(index: Int) -> Arrival {
    UnsafeRawPointer(words.start + index &* stride).load(as: Arrival.self)
  }

  @inline(__always)
  func key(at index: Int) -> UnsafePointer<UInt64> {
    UnsafePointer(words.start + (index &* stride &+ Self.arrivalWords))
  }

  @inline(__always)
  mutating func post(
    _ key: UnsafePointer<UInt64>, width: Int, from origin: Origin, in worlds: Worlds
  ) {
    let room: UnsafeMutablePointer<UInt64> = words.extend(by: Self.arrivalWords &+ width)
    let arrival: Arrival = Arrival(origin: origin, worlds: worlds, hash: hash(key, width: width))
    UnsafeMutableRawPointer(room).storeBytes(of: arrival, as: Arrival.self)
    eachWord(of: width) { room[Self.arrivalWords &+ $0] = key[$0] }
    count &+= 1
  }

  mutating func removeAll() {
    words.keepFirst(0)
    count = 0
  }
}

/// One `ShardMessages` for each shard.
struct Mailboxes: ~Copyable {
  let boxes: UnsafeMutablePointer<ShardMessages>
  private let count: Int

  init(count: Int, keyWidth: Int) {
    self.count = count
    boxes = .allocate(capacity: count)
    for shard: Int in 0..<count {
      (boxes + shard).initialize(to: ShardMessages(keyWidth: keyWidth))
    }
  }

  deinit {
    boxes.deinitialize(count: count)
    boxes.deallocate()
  }
}
