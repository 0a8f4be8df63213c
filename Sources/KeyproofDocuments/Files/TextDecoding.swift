import Foundation
import KeyproofLanguage

/// The one place where bytes become text: UTF-8, or any of UTF-8, -16 and -32 with a byte order mark.
package enum TextDecoding {
  /// The text of `bytes`, which are what `InputFile` read from `file`. It has no byte order mark.
  ///
  /// With `replacingInvalid`, a byte that is no UTF-8 becomes U+FFFD. That suits source code, where a
  /// compiler allows such bytes in comments.
  package static func text(of bytes: [UInt8], file: String, replacingInvalid: Bool = false)
    throws(DocumentError) -> String
  {
    var encoding: UInt = String.Encoding.utf8.rawValue
    // String's own initialiser of this name fails on big-endian UTF-32.
    let decoded: String? = try withRegularFile(holding: bytes, from: file) { path in
      (try? NSString(contentsOfFile: path, usedEncoding: &encoding)).map { $0 as String }
    }
    if let decoded, !decoded.utf8.contains(0), isLossless(decoded, of: Data(bytes)) {
      return decoded
    }
    let repaired: String = decoded ?? String(decoding: bytes, as: UTF8.self)
    if replacingInvalid, !repaired.utf8.contains(0) { return repaired }
    throw fault(
      in: repaired,
      isUTF8: encoding == String.Encoding.utf8.rawValue, file: file)
  }

  /// Foundation reads a byte order mark only from a path, and a pipe cannot be read twice.
  private static func withRegularFile(
    holding bytes: [UInt8], from path: String, _ read: (String) -> String?
  ) throws(DocumentError) -> String? {
    if path != InputFile.standardInput, !path.hasPrefix("/dev/"),
      FileStatus(path)?.isRegular == true
    {
      return read(path.hasPrefix("/") ? path : "./" + path)  // Or a leading ~ would be expanded.
    }
    // It has no name, so a secret in it is not left behind.
    guard let copy = tmpfile() else {
      throw .system("cannot copy the input to a temporary file", path)
    }
    defer { fclose(copy) }
    guard fwrite(bytes, 1, bytes.count, copy) == bytes.count, fseek(copy, 0, SEEK_SET) == 0 else {
      throw .system("cannot copy the input to a temporary file", path)
    }
    return read("/dev/fd/\(fileno(copy))")
  }

  /// Foundation drops a last odd byte, and replaces some invalid units, without an error.
  private static func isLossless(_ text: String, of data: Data) -> Bool {
    let encodings: [String.Encoding] = [
      .utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
    ]
    return Data(text.utf8) == data
      || encodings.contains { ("\u{FEFF}" + text).data(using: $0) == data }
  }

  /// `repaired` has U+FFFD for what could not be read. It only serves to find the place.
  private static func fault(in repaired: String, isUTF8: Bool, file: String) -> DocumentError {
    let scalars: String.UnicodeScalarView = repaired.unicodeScalars
    let end: String.Index =
      scalars.firstIndex { $0 == "\0" || $0 == "\u{FFFD}" } ?? scalars.endIndex
    let cause: String =
      switch scalars[end...].first {
      case "\0": "this is a zero byte, as in UTF-16 or UTF-32 with no byte order mark"
      case nil where !isUTF8: "the file is cut short in the middle of a character"
      default: "this is not valid \(isUTF8 ? "UTF-8" : "Unicode")"
      }
    return DocumentError(
      "\(cause); save the file as UTF-8", at: YAMLSource(String(scalars[..<end]), file: file).end)
  }
}
