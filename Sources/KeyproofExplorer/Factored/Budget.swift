/// Ends a factored search at its limits.
final class Budget {
  /// A search that ends within so many pieces of work reports no progress.
  private static let fewPieces: Int = 100_000

  /// Nil once the search is over, so that what it has learnt can still be read.
  var limits: SearchLimits?
  /// What the search and its model take up.
  var bytes: () -> Int = { 0 }

  /// All that it has done so far.
  var work: () -> Int = { 0 }
  /// How often the model has been run.
  private(set) var runs: Int = 0

  private let model: any FactoredModel
  private var pieces: Int = 0

  init(for model: any FactoredModel) { self.model = model }

  /// Call it for each small piece of work.
  @inline(__always)
  func spend() throws(Exploration.Ending) {
    pieces &+= 1
    if pieces & 255 == 0 { try check() }
  }

  /// Call it in place of `spend` before a run of the model.
  @inline(__always)
  func spendRun() throws(Exploration.Ending) {
    runs &+= 1
    try spend()
  }

  /// `more` states are about to be stored.
  func check(storing more: Int = 0) throws(Exploration.Ending) {
    guard let limits: SearchLimits else { return }
    if max(model.storedCount, more) > limits.maxStates { throw .tooManyStates }
    if work() > limits.maxWork { throw .tooManyStates }
    if bytes() > limits.maxBytes { throw .outOfMemory }
    if pieces > Self.fewPieces { limits.onProgress(model.storedCount) }
    if limits.shouldStop() { throw .stopped }
  }
}
