import Foundation

// Usage, at the top of the checkout: driver SCRATCH_FOLDER [FAULT...], or driver --check

func say(_ line: String) { FileHandle.standardOutput.write(Data("\(line)\n".utf8)) }

/// Throws if a change to the sources has left a fault without its place.
func checkPlaces() throws {
  let faults = try Fault.all(in: "Tests/Mutants/Faults")
  for file in Set(faults.map(\.file)) {
    _ = try faults.applied(to: read(Scratch.path(ofFaultyFile: file)), file: file)
  }
  say("Each of \(faults.count) faults has its place in the sources.")
}

/// Whether every fault was killed.
func score(in folder: String, only names: [String]) throws -> Bool {
  let faults = try Fault.all(in: "Tests/Mutants/Faults")
  if let unknown = names.first(where: { !faults.map(\.name).contains($0) }) {
    throw DriverError("there is no fault named '\(unknown)'")
  }
  let invariants = try Invariants(in: "specs/platform")
  let scratch = try Scratch(at: URL(fileURLWithPath: folder).path, faults: faults)
  let trials = faults.enumerated().map { Trial(fault: $1, number: $0, scratch: scratch) }
    .filter { names.isEmpty || names.contains($0.fault.name) }

  say("Building keyproof with \(faults.count) faults, each behind a switch.")
  try scratch.require(["swift", "build", "-c", "release", "--product", "keyproof"])
  let (ofReference, shared) = (
    trials.filter { $0.fault.check == nil }, trials.filter { $0.fault.check != nil }
  )
  let scores = [
    try shared.isEmpty || scoreShared(shared, in: scratch),
    try ofReference.isEmpty || scoreReference(ofReference, among: invariants, in: scratch),
  ]
  return !scores.contains(false)
}

func scoreShared(_ trials: [Trial], in scratch: Scratch) throws -> Bool {
  var passing: Set<[String]> = []
  var killed = 0
  for trial in trials {
    guard let check = trial.fault.check else { continue }
    if passing.insert(check).inserted { try scratch.require([Trial.keyproof] + check) }
    let isCaught = try trial.fails(check)
    say(
      "\(isCaught ? "caught  " : "SURVIVED") \(trial.fault.name), by \(check.joined(separator: " "))"
    )
    killed += isCaught ? 1 : 0
  }
  say(
    "Score: \(killed) of \(trials.count) faults in shared code fail a check that the real code passes."
  )
  return killed == trials.count
}

func scoreReference(_ trials: [Trial], among invariants: Invariants, in scratch: Scratch) throws
  -> Bool
{
  var tests = ["Tests/GeneratedTests/Empty.swift": ""]
  var caught: [Trial] = []
  for trial in trials {
    guard let (id, counterexample) = try trial.catcher(among: invariants) else {
      say("SURVIVED \(trial.fault.name): an invariant is missing")
      continue
    }
    let hint = id == trial.fault.likelyCatcher ? "" : " (put that in its caught-by)"
    say("caught   \(trial.fault.name), by \(id)\(hint)")
    tests["Tests/GeneratedTests/\(trial.suite).swift"] = try trial.generatedTest(
      from: counterexample)
    caught.append(trial)
  }

  say("Building the \(caught.count) generated tests.")
  try scratch.replace("Tests", with: tests)
  // No test has that name, so this only builds. With testable imports it would build all again.
  try scratch.require(
    ["swift", "test", "-c", "release", "--disable-testable-imports", "--filter", "NoTest"])
  var killed = 0
  for trial in caught {
    if let complaint = try trial.complaintAboutTest() {
      say("FAILED   \(trial.fault.name): \(complaint)")
    } else {
      killed += 1
    }
  }
  say(
    "Score: \(killed) of \(trials.count) faults are caught by an invariant, and give a test "
      + "that fails on the mutant and passes on the real code.")
  return killed == trials.count
}

do {
  let words = CommandLine.arguments.dropFirst()
  guard let folder = words.first else { throw DriverError("name a scratch folder") }
  if folder == "--check" {
    try checkPlaces()
    exit(0)
  }
  exit(try score(in: folder, only: Array(words.dropFirst())) ? 0 : 1)
} catch {
  FileHandle.standardError.write(Data("error: \(error)\n".utf8))
  exit(2)
}
