/// Most keys are a word or two, for which a loop costs more than its work.
@inline(__always)
func eachWord(of width: Int, _ body: (Int) -> Void) {
  body(0)
  if width < 2 { return }
  body(1)
  if width < 3 { return }
  for word: Int in 2..<width { body(word) }
}

@inline(__always)
func mixing(_ word: UInt64, into mixed: UInt64) -> UInt64 {
  let product: (high: UInt64, low: UInt64) =
    (mixed ^ word ^ 0xD6E8_FEB8_6659_FD93).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
  return product.high ^ product.low
}

@inline(__always)
func hash(_ key: UnsafePointer<UInt64>, width: Int) -> UInt32 {
  var mixed: UInt64 = 0
  eachWord(of: width) { mixed = mixing(key[$0], into: mixed) }
  return UInt32(truncatingIfNeeded: (mixed &* 0xD6E8_FEB8_6659_FD93) &>> 32)
}
