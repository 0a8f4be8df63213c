import CZ3

/// A reference-counted Z3 context, in which an error is a code to read and not an exit.
final class Z3Context {
  let z3: Z3_context
  let watchdog: Watchdog
  var uses: Int = 0

  init(watchdog: Watchdog) throws(ProverError) {
    let configuration: Z3_config? = Z3_mk_config()
    defer { Z3_del_config(configuration) }
    guard let z3: Z3_context = Z3_mk_context_rc(configuration) else {
      throw ProverError(reason: "Z3 could not start")
    }
    Z3_set_error_handler(z3, nil)
    self.z3 = z3
    self.watchdog = watchdog
  }

  deinit { Z3_del_context(z3) }

  /// Z3 forgets an error at its next call, so this follows each call that can fail.
  func checkError() throws(ProverError) {
    let code: Z3_error_code = Z3_get_error_code(z3)
    guard code != Z3_OK else { return }
    throw ProverError(reason: "Z3 failed: \(String(cString: Z3_get_error_msg(z3, code)))")
  }

  func checked(_ result: OpaquePointer?) throws(ProverError) -> OpaquePointer {
    try checkError()
    guard let result else { throw ProverError(reason: "Z3 failed without a reason") }
    return result
  }

  /// Lends `apply` a set of options.
  func withOptions(
    flags: KeyValuePairs<String, Bool> = [:], numbers: KeyValuePairs<String, UInt32> = [:],
    words: KeyValuePairs<String, String> = [:], apply: (Z3_params) -> Void
  ) throws(ProverError) {
    let options: Z3_params = try checked(Z3_mk_params(z3))
    Z3_params_inc_ref(z3, options)
    defer { Z3_params_dec_ref(z3, options) }
    for (name, flag) in flags { Z3_params_set_bool(z3, options, symbol(name), flag) }
    for (name, number) in numbers { Z3_params_set_uint(z3, options, symbol(name), number) }
    for (name, word) in words { Z3_params_set_symbol(z3, options, symbol(name), symbol(word)) }
    apply(options)
    try checkError()
  }

  func symbol(_ name: String) -> Z3_symbol? { Z3_mk_string_symbol(z3, name) }
}
