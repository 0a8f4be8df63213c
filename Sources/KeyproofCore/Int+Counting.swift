extension Int {
  /// A search can cover more states than an `Int` holds.
  package func addingUpToMax(_ other: Int) -> Int {
    let (sum, overflows): (Int, Bool) = addingReportingOverflow(other)
    return overflows ? .max : sum
  }
}
