#if os(Linux)
  import Glibc
#endif

/// An array of plain values for the search's loops: it counts no references and checks no index.
struct UnsafeVector<Element: BitwiseCopyable>: ~Copyable {
  /// Valid until the vector next grows.
  private(set) var start: UnsafeMutablePointer<Element> = .allocate(capacity: 16)
  private(set) var count: Int = 0
  private var capacity: Int = 16

  init() {}

  init(repeating element: Element, count: Int) {
    extend(by: count).initialize(repeating: element, count: count)
  }

  deinit { start.deallocate() }

  var bytes: Int { count * MemoryLayout<Element>.stride }

  @inline(__always)
  subscript(index: Int) -> Element {
    get { start[index] }
    nonmutating set { start[index] = newValue }
  }

  @inline(__always)
  mutating func append(_ element: Element) { extend(by: 1).initialize(to: element) }

  @inline(__always)
  mutating func append(_ elements: UnsafePointer<Element>, count more: Int) {
    let room: UnsafeMutablePointer<Element> = extend(by: more)
    if more > 0 { eachWord(of: more) { (room + $0).initialize(to: elements[$0]) } }
  }

  /// The first of so many new elements, which the caller must write.
  @inline(__always)
  mutating func extend(by more: Int) -> UnsafeMutablePointer<Element> {
    if count &+ more > capacity { reserve(max(count + more, 2 * capacity)) }
    count &+= more
    return start + (count &- more)
  }

  @inline(__always)
  mutating func keepFirst(_ kept: Int) { count = min(count, kept) }

  /// Room that is never touched costs no memory.
  mutating func reserve(_ room: Int) {
    guard room > capacity else { return }
    let roomier: UnsafeMutablePointer<Element> = .allocate(capacity: room)
    askForLargePages(at: roomier, bytes: room * MemoryLayout<Element>.stride)
    roomier.initialize(from: start, count: count)
    start.deallocate()
    (start, capacity) = (roomier, room)
  }
}

/// A large table is read at random, and with small pages most of that time goes on finding them.
private func askForLargePages(at start: UnsafeMutableRawPointer, bytes: Int) {
  #if os(Linux)
    let page: Int = 2 << 20
    guard bytes >= 4 * page else { return }
    let skipped: Int = -Int(bitPattern: start) & (page - 1)
    _ = madvise(start + skipped, (bytes - skipped) & -page, MADV_HUGEPAGE)
  #endif
}
