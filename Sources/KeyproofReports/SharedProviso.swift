import KeyproofAdvice
import KeyproofCore

/// One proviso, told once for all the results or cells that rest on it.
package struct SharedProviso: Sendable {
  private static let mostNamed: Int = 8

  let proviso: Proviso
  /// From 1, in the order of first use.
  let number: Int
  /// Where the first of `ids` is written.
  let location: SourceLocation
  private(set) var ids: [String] = []

  static func all(of holders: [(id: String, location: SourceLocation, provisos: [Proviso])])
    -> [SharedProviso]
  {
    var all: [SharedProviso] = []
    var positions: [Proviso: Int] = [:]
    for (id, location, provisos) in holders {
      for proviso: Proviso in provisos {
        if positions[proviso] == nil {
          positions[proviso] = all.count
          all.append(SharedProviso(proviso: proviso, number: all.count + 1, location: location))
        }
        all[positions[proviso] ?? 0].ids.append(id)
      }
    }
    return all
  }

  /// Which results rest on it.
  var scope: String {
    let rest: Int = ids.count - Self.mostNamed
    return "For " + ids.prefix(Self.mostNamed).joined(separator: ", ")
      + (rest > 0 ? " and \(rest) more." : ".")
  }

  /// What it says, to follow its kind.
  var sentences: [String] { proviso.sentences + [scope] }

  var plainText: String {
    "\(proviso.kind.rawValue): " + sentences.map(\.printable).joined(separator: "\n")
  }
}

extension Proviso {
  var sentences: [String] {
    [message] + (trace.isEmpty ? [] : ["For example: `\(trace.joined(separator: " then "))`."])
  }
}

extension Verification {
  var sharedProvisos: [SharedProviso] {
    SharedProviso.all(of: results.map { ($0.id, $0.location, $0.provisos) })
  }
}

extension Matrix {
  /// Backticks in a proviso set off code, unless a name of the user's has one too.
  var marksCode: Bool { !rows.contains { $0.item.name.unicodeScalars.contains("`") } }
  var sharedProvisos: [SharedProviso] {
    SharedProviso.all(
      of: rows.flatMap { row in
        row.cells.map { ("\(row.item.name)/\($0.situation.id)", row.location, $0.provisos) }
      })
  }
}

extension TextLayout {
  mutating func provisos(_ all: [SharedProviso]) {
    for shared: SharedProviso in all {
      line([
        ("proviso \(shared.number)".padded(to: 9) + " ", .yellow),
        ("\(shared.proviso.kind.rawValue): \(shared.proviso.message)", nil),
      ])
      for sentence: String in shared.sentences.dropFirst() { line(sentence, indent: 10) }
    }
    line()
  }
}
