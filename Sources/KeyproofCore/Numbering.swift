/// Numbers values in the order that they are first seen, from 0.
@usableFromInline
package struct Numbering<Value: Hashable> {
  @usableFromInline package var values: [Value] = []
  @usableFromInline var numbers: [Value: Int] = [:]

  @inlinable package init() {}

  @inlinable package subscript(number: Int) -> Value { values[number] }

  @inlinable package mutating func number(of value: Value) -> Int {
    if let known: Int = numbers[value] { return known }
    numbers[value] = values.count
    values.append(value)
    return values.count - 1
  }
}
