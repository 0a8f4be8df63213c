/// The threads that share one search.
package struct Crew {
  package typealias Work = (_ thread: Int, _ share: Int) -> Void

  let threads: Int
  let spread: (_ shares: Int, Work) -> Void

  /// `spread` does each share once and returns when all are done. No two calls that overlap may
  /// have the same number in `0..<threads`.
  package init(threads: Int, spread: @escaping (_ shares: Int, Work) -> Void) {
    self.threads = threads
    self.spread = spread
  }
}
