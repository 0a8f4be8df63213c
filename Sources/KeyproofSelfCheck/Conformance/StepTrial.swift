import Foundation
import KeyproofLanguage
import KeyproofReference

/// Tries one step after another on a household. Most change nothing, and those need neither a new
/// copy nor a new valuation.
///
/// A change is told by the household's bytes, so that no field can be overlooked. Equal bytes are
/// equal values, since `original` shares each array and a write to one therefore moves it. Unequal
/// bytes, as of padding, only cost time.
final class StepTrial {
  private let steps: [SlottedStep]
  private let catalog: Catalog
  private let platform: Platform
  private let valuations: ValuationTable
  private let original: UnsafeMutablePointer<Household> = .allocate(capacity: 1)
  private let copy: UnsafeMutablePointer<Household> = .allocate(capacity: 1)
  /// Every call advances the clock, which no fact reads.
  private let clockOffset: Int? = MemoryLayout<Household>.offset(of: \.clock)
  /// Every call with a context writes it back, changed or not. Nil if the rules keep none.
  private let contextsOffset: Int?
  private let contextCount: Int
  /// The number of the household's own valuation.
  private(set) var before: Int = 0

  init(
    _ steps: [SlottedStep], catalog: Catalog, scope: Scope, on platform: Platform,
    valuations: ValuationTable
  ) {
    self.steps = steps
    self.catalog = catalog
    self.platform = platform
    self.valuations = valuations
    contextCount = max(scope.contextCount, catalog.keptContextCount)
    contextsOffset = contextCount == 0 ? nil : MemoryLayout<Household>.offset(of: \.phone.contexts)
    original.initialize(to: Household())
    copy.initialize(to: Household())
  }

  deinit {
    for household: UnsafeMutablePointer<Household> in [original, copy] {
      household.deinitialize(count: 1)
      household.deallocate()
    }
  }

  func start(from household: Household) {
    original.pointee = household
    resetCopy()
    before = valuations.number(of: household)
  }

  /// What `steps[index]` gives, and the number of the valuation that follows.
  func take(_ index: Int) -> (answer: AgreementTerms.Answer, after: Int) {
    let answer: AgreementTerms.Answer = AgreementTerms.Answer(
      copy.pointee.perform(steps[index], with: catalog, on: platform))
    if let clockOffset: Int {
      UnsafeMutableRawPointer(copy).storeBytes(
        of: original.pointee.clock, toByteOffset: clockOffset, as: Stamp.self)
    }
    if isUnchanged { return (answer, before) }
    let after: Int = answer.isYes ? valuations.number(of: copy.pointee) : before
    resetCopy()
    return (answer, after)
  }

  private func resetCopy() {
    copy.pointee = original.pointee
    // An assignment leaves out the padding.
    UnsafeMutableRawPointer(copy).copyMemory(
      from: original, byteCount: MemoryLayout<Household>.size)
  }

  @inline(__always)
  private var isUnchanged: Bool {
    let size: Int = MemoryLayout<Household>.size
    guard let contextsOffset: Int else { return Self.match(original, copy, in: 0..<size) }
    return Self.match(original, copy, in: 0..<contextsOffset)
      && Self.match(original, copy, in: contextsOffset + MemoryLayout<ContextStore>.size..<size)
      && (0..<contextCount).allSatisfy { index in
        var first: Context = original.pointee.phone.contexts[index]
        var second: Context = copy.pointee.phone.contexts[index]
        return Self.match(&first, &second, in: 0..<MemoryLayout<Context>.size)
      }
  }

  @inline(__always)
  private static func match(
    _ first: UnsafeRawPointer, _ second: UnsafeRawPointer, in bytes: Range<Int>
  ) -> Bool {
    memcmp(first + bytes.lowerBound, second + bytes.lowerBound, bytes.count) == 0
  }
}
