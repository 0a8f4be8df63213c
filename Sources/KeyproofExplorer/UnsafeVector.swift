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

  /// Grows, if it must, until it has this index.
  @inline(__always)
  mutating func cover(_ index: Int, with filler: Element) {
    let missing: Int = index &+ 1 &- count
    if missing > 0 { extend(by: missing).initialize(repeating: filler, count: missing) }
  }

  @inline(__always)
  mutating func keepFirst(_ kept: Int) { count = min(count, kept) }

  /// Room that is never touched costs no memory.
  private mutating func reserve(_ room: Int) {
    guard room > capacity else { return }
    let roomier: UnsafeMutablePointer<Element> = .allocate(capacity: room)
    roomier.initialize(from: start, count: count)
    start.deallocate()
    (start, capacity) = (roomier, room)
  }
}
