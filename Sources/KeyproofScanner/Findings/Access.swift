/// A call that reads, writes or deletes rows, as one chain of callers uses it.
struct Access {
  enum Operation { case read, write, delete }

  /// How a read tells the code what came of it.
  enum Result {
    /// An `OSStatus`, with the value in an out-parameter.
    case status
    /// Nil or empty for any failure.
    case optional
    /// False for any failure.
    case flag
    /// Nil if the item is missing; any other failure throws.
    case optionalOrThrows
    /// False if the item is missing; any other failure throws.
    case flagOrThrows
    /// Any failure throws, with an error of its own for a missing item.
    case throwing
  }

  var site: Site
  var operation: Operation
  var result: Result
  var reading: SiteReading
  /// The property under a wrapper whose row this is. Its uses go on from the end of the chain.
  var wrappedProperty: Declaration?
  /// The positions, among the scan's items, of those that it can match.
  var items: [Int]
  /// It is known to match them: their names are equal, or its query leaves them open.
  var isExact: Bool
  /// False for a read that asks only whether a row is there, or for its attributes.
  var wantsSecret: Bool = true
}
