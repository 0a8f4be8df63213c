import Testing

@Suite struct GateTests {
  private func isGated(_ code: String) throws -> [Bool] {
    let reader = """
      func read() { SecItemCopyMatching([PASSWORD, ACCOUNT: "a", kSecReturnData as String: true] as CFDictionary, &out) }
      \(code.replacingOccurrences(of: "ASK", with: "context.evaluatePolicy(p, localizedReason: r)"))
      """
    return try scan(["App.swift": building("", beside: reader)]).items.map(\.item.settings.hasGate)
  }

  @Test(arguments: [
    ("(try? await ASK) ?? false", true),
    ("(try? await ASK) ?? true", false),
    ("guard isOn else { return false }; return try await ASK", true),
    ("guard isOn else { return true }; return try await ASK", false),
    ("do { try await ASK; return true } catch { return false }", true),
    ("do { try await ASK } catch { return false }; return true", true),
    ("do { try await ASK } catch {}; return true", false),
    ("await withCheckedContinuation { c in ASK { ok, _ in c.resume(returning: ok) } }", true),
    ("await withCheckedContinuation { c in ASK { _, _ in c.resume(returning: true) } }", false),
  ])
  func everyTrueResultMustComeFromTheEvaluation(body: String, expected: Bool) throws {
    let code =
      "func ask() async throws -> Bool { \(body) }\nfunc f() async throws { if try await ask() { read() } }"
    #expect(try isGated(code) == [expected])
  }

  @Test(arguments: [
    ("ASK { ok, _ in done(ok, nil) }", true),
    ("ASK { ok, _ in if ok { done(true, nil) } else { done(false, nil) } }", true),
    ("context.evaluatePolicy(p, localizedReason: r, reply: done)", true),
    ("guard isOn else { return done(true, nil) }; ASK { ok, _ in done(ok, nil) }", false),
    ("later = done; ASK { ok, _ in done(ok, nil) }", false),
  ])
  func everyTrueReplyMustComeFromTheEvaluation(body: String, expected: Bool) throws {
    let code =
      "func ask(_ done: @escaping (Bool, Error?) -> Void) { \(body) }\nfunc f() { ask { ok, _ in if ok { read() } } }"
    #expect(try isGated(code) == [expected])
  }

  @Test(arguments: [
    ("let ok = try await ASK; if ok { read() }", true),
    ("let ok = skip ? true : try await ASK; if ok { read() }", false),
    ("if skip, try await ASK {}; read()", false),
    ("if try await skip || ASK { read() }", false),
  ])
  func anEvaluationThatCanBeSkippedIsNoGate(body: String, expected: Bool) throws {
    #expect(try isGated("func f(skip: Bool) async throws { \(body) }") == [expected])
  }
}
