import TestSupport
import Testing

struct MatrixTests {
  @Test func theMatrixNeedsNoExpectations() throws {
    let run = try CommandRun(
      "matrix",
      on: "items: {token: {accessible: cku}, pin: {flags: biometryAny}, twin: {accessible: cku}}")
    #expect(run.code == .success)
    let (token, pin, twin) = (
      run.json.items[0].cells, run.json.items[1].cells, run.json.items[2].cells
    )
    let expected = [
      "in-use": "yes prompt", "locked": "yes no", "restarted": "no no", "locked-out": "yes no",
      "enroll": "kept kept", "restore-same-phone": "kept lost", "remove-passcode": "kept depends",
      "forensic-afu": "exposed safe", "passcode-thief": "exposed exposed", "other-app": "safe safe",
    ]
    for (id, values) in expected {
      #expect(
        [token, pin].compactMap { $0[id]["value"].string }.joined(separator: " ") == values, "\(id)"
      )
    }
    #expect(pin["passcode-thief"].masvs.strings == ["MASVS-AUTH-2"])
    #expect(pin["snatcher"].needs[0].assume.keys.contains("constrained-add-needs-passcode"))
    #expect(token["backup-thief"].rules.strings.contains("device-only-is-sealed"))
    #expect(twin["locked"].trace.strings == ["add twin", "lock", "read twin"])
    #expect(token.keys.count == run.json.situations.all.count)
    #expect(token.keys.allSatisfy { token[$0].reason.string?.isEmpty == false })
  }

  @Test func theStatesOfTheMatrixCoverEveryState() throws {
    let run = try CommandRun("matrix", "--timeout", "0", on: "items: {x: }")
    #expect(run.code == .undecided)
    let states = run.json.situations.all.filter { $0.group.string == "state" }
    let any = states.compactMap(\.definition.string).joined(separator: " or ")
    #expect(try CommandRun("verify", on: "properties: {p: {always: \(any)}}").code == .success)
  }

  @Test func whatTheOwnerRulesOutIsNotApplicable() throws {
    let run = try CommandRun(
      "matrix", "--format", "markdown", on: "owner: passcodeSet\nitems: {a|b: }")
    #expect(run.output.contains("| `a\\|b` | yes | yes | yes | no | no | yes | yes | yes | n/a |"))
  }
}
