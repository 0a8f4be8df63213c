class Keyproof < Formula
  desc "Verifier that finds the Keychain bugs in an iOS app"
  # A tap is a clone of this repository, so the formula builds the tap that it is in.
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  depends_on "pkgconf" => :build
  depends_on "libyaml"
  depends_on "z3"

  uses_from_macos "swift"

  on_macos do
    depends_on xcode: ["26.0", :build]
    depends_on macos: :sequoia
  end

  def install
    %w[keyproof keyproof-scan].each do |program|
      # SwiftPM cannot start its sandbox inside Homebrew's.
      system "swift", "build", "--configuration", "release", "--disable-sandbox", "--product", program
      bin.install ".build/release/#{program}"
    end
    pkgshare.install "specs/keyproof.schema.json"
    generate_completions_from_executable(bin/"keyproof", "completions")
  end

  test do
    system bin/"keyproof", "init"
    assert_match "Checked by Z3", shell_output("#{bin}/keyproof verify")
    (testpath/"App.swift").write "let answer = 42\n"
    assert_match "No use of the Keychain", shell_output("#{bin}/keyproof audit")
  end
end
