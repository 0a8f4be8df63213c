import KeyproofCore

extension VerifierOptions {
  package static func using(_ engine: Engine) -> VerifierOptions {
    var options = VerifierOptions()
    options.engine = engine
    return options
  }
}
