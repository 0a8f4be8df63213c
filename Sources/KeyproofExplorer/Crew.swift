/// The threads that share one search.
package struct Crew {
  let threads: Int
  let together: ((_ thread: Int) -> Void) -> Void

  /// `together` does the work once for each of `0..<threads`, and returns when all are done.
  package init(threads: Int, together: @escaping ((_ thread: Int) -> Void) -> Void) {
    self.threads = threads
    self.together = together
  }
}
