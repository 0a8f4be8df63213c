import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofVerifier

func results(of yaml: String, engine: VerifierOptions.Engine = .both, reduces: Bool = true) throws
  -> [CheckResult]
{
  var options = VerifierOptions()
  options.engine = engine
  options.reduces = reduces
  return Verifier.verify([try Policy.parse(yaml, file: "test.yaml")], options: options).results
}
