import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import TestSupport

func policy(_ text: String, _ overrides: Overrides = Overrides()) throws -> Policy {
  try Policy.parse(text, file: "p", overrides: overrides)
}

/// "line:column: message" of the error that `body` throws.
func fault(_ body: () throws -> Any) -> String {
  do {
    _ = try body()
    return "no error"
  } catch let error as DocumentError {
    return "\(error.location.line):\(error.location.column): \(error.message)"
  } catch let error as ParseError {
    return "\(error.offset): \(error.message)"
  } catch {
    return "\(error)"
  }
}
