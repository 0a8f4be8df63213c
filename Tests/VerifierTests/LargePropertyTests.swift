import TestSupport
import Testing

/// Properties with far too many states to store. The limit keeps a search that tries from taking minutes.
struct LargePropertyTests {
  private func verdicts(of property: String, items: String, limit: Int) throws -> [String] {
    let policy = "items: {\(items)}\nproperties: {p: {\(property)}}"
    return try TemporaryFolder(policy: policy).verify("--max-states=\(limit)").report.verdicts
  }

  @Test(arguments: [
    ("after: restore new-device, never: onOriginalDevice(a)", "proved"),
    ("after: transfer then sync, never: onOriginalDevice(a) or onOriginalDevice(b)", "proved"),
    ("given: onOriginalDevice(a), after: reboot, always: onOriginalDevice(a)", "proved"),
    (
      "given: onOriginalDevice(a), after: sync, never: alive(a) and not onOriginalDevice(a)",
      "violated"
    ),
    ("never: onOriginalDevice(a) and not alive(a)", "proved"),
  ])
  func theOriginOfASyncedItemIsDecided(property: String, verdict: String) throws {
    let items = "a: {synchronizable: true}, b: {synchronizable: true, kind: key}"
    #expect(try verdicts(of: property, items: items, limit: 200_000) == [verdict])
  }

  @Test func aPromiseThatRestsOnAnOwnersOriginsIsDecided() throws {
    let policy = """
      owner: alive(a) implies onOriginalDevice(a)
      items: {a: {synchronizable: true}}
      properties: {p: {given: alive(a), after: lock, always: onOriginalDevice(a)}}
      """
    let report = try TemporaryFolder(policy: policy).verify("--max-states=50000").report
    #expect(report.verdicts == ["proved"])
  }

  @Test func aReusedUnlockAddsNoStateOfThePhone() throws {
    let property = "after: read a reuse=300s then reboot, never: beforeFirstUnlock and readable(a)"
    #expect(try verdicts(of: property, items: "a: {flags: biometryAny}", limit: 1000) == ["proved"])
  }
}
