/// Numbers values in the order that they are first seen, from 0.
@usableFromInline
package struct Numbering<Value: Hashable> {
  package private(set) var values: [Value] = []
  private var numbers: [Value: Int] = [:]

  package init() {}

  package subscript(number: Int) -> Value { values[number] }

  package mutating func number(of value: Value) -> Int {
    if let known: Int = numbers[value] { return known }
    numbers[value] = values.count
    values.append(value)
    return values.count - 1
  }
}
