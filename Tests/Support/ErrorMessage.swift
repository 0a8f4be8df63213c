/// The text of the error that `body` throws, or nil if it throws none.
package func message(of body: () throws -> some Any) -> String? {
  do { _ = try body() } catch { return "\(error)" }
  return nil
}
