/// States with any controls: for each control, a set that is not empty.
struct ControlledStates {
  /// Up to so many controls are looked through, which is quicker than an index.
  private static let fewControls: Int = 8

  /// In the order in which their first states were added.
  private(set) var controls: [Int] = []
  private(set) var sets: [Diagram] = []
  /// By control, one more than its position; empty while there are few.
  private var index: [Int32] = []

  init() {}

  init(_ set: Diagram, at control: Int) { self[control] = set }

  var isEmpty: Bool { controls.isEmpty }
  var all: Zip2Sequence<[Int], [Diagram]> { zip(controls, sets) }

  /// A set can only grow.
  subscript(control: Int) -> Diagram {
    get { position(of: control).map { sets[$0] } ?? 0 }
    set {
      if let position: Int = position(of: control) {
        sets[position] = newValue
      } else if newValue != 0 {
        controls.append(control)
        sets.append(newValue)
        if controls.count > Self.fewControls { extendIndex() }
      }
    }
  }

  private func position(of control: Int) -> Int? {
    if index.isEmpty { return controls.firstIndex(of: control) }
    return control < index.count && index[control] > 0 ? Int(index[control]) - 1 : nil
  }

  private mutating func extendIndex() {
    for position: Int in (index.isEmpty ? 0 : controls.count - 1)..<controls.count {
      index += repeatElement(0, count: max(0, controls[position] + 1 - index.count))
      index[controls[position]] = Int32(position + 1)
    }
  }
}
