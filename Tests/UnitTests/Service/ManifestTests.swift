import PopcueBasics
import PopcueDesktop
import PopcueModel
import PopcueTestSupport
import Testing

struct ManifestTests {
  static let sample = """
    [Extension]
    Point=content
    App=org.example.Chat
    Exec=/bin/sh -c 'echo é'
    Name=Café
    # A comment
    Categories=message;invite;
    HidesDefaultContent=true
    MimeTypes=text/plain;image/*
    MaxItems=2

    """

  let box: Sandbox

  init() throws {
    box = try Sandbox(programs: [], startsBuses: false)
    try box.write(Self.sample, to: "sample")
  }

  private func manifest(savedBy command: String) throws -> Manifest {
    try box.run("<sample \(command) >chat.extension")
    return Manifest(path: box.home + "/chat.extension")
  }

  @Test(arguments: [
    "cat", "sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'", "iconv -t utf-16", "head -c -1", "sed 's/=/ = /; s/$/ /'",
    "sed 's/^/  /; s/;/; /; s/true/True/'", "tr '\\n' '\\r'", "sed 's/^[A-Za-z]*=/\\L&/'",
  ])
  func itReadsTheSameHoweverItWasSaved(command: String) throws {
    let manifest = try manifest(savedBy: command)
    #expect(manifest.fault == nil)
    #expect(manifest.id == "chat")
    #expect(manifest.point == .content)
    #expect(manifest.app == "org.example.Chat")
    #expect(manifest.command == ["/bin/sh", "-c", "echo é"])
    #expect(manifest.name == "Café")
    #expect(manifest.categories == ["message", "invite"])
    #expect(manifest.hidesDefaultContent)
    #expect(manifest.mimeTypes == ["text/plain", "image/*"])
    #expect(manifest.mostItems == 2)
  }

  @Test(arguments: [
    (["image/png"], true), (["IMAGE/JPEG", "text/plain"], true), (["text/html"], false),
    (["image/png", "application/pdf"], false), (["image/png", "image/png", "image/png"], false),
  ])
  func itsRuleHasToFitEveryItem(types: [String], fits: Bool) throws {
    #expect(try manifest(savedBy: "cat").accepts(types.map { SharedItem(path: "/a", type: $0) }) == fits)
  }

  @Test(arguments: [
    "Category=a": "unknown key 'Category'. Did you mean 'Categories'?",
    "MimeType=a/b": "unknown key 'MimeType'. Did you mean 'MimeTypes'?", "Colour=red": "unknown key 'Colour'.",
    "MaxItems=1": "MaxItems has no effect at the point 'content'.", "Name[de]=Tee": nil, "X-Mine=1": nil,
  ])
  func aKeyThatIsIgnoredEarnsARemark(line: String, remark: String?) throws {
    let manifest = try manifest(savedBy: "sed '/^M/d; /^Point/a \(line)'")
    #expect(manifest.fault == nil)
    #expect(manifest.remarks.first == remark)
  }

  @Test func wordsThatNameItsOwnFilesBecomeTheirPaths() throws {
    try box.run("touch mine.py cup.png")
    let manifest = try manifest(savedBy: "sed 's#-c.*#mine.py sample other.py .#; $a Icon=cup.png'")
    #expect(manifest.command == ["/bin/sh", box.home + "/mine.py", "sample", "other.py", "."])
    #expect(manifest.icon == box.home + "/cup.png")
  }

  @Test(arguments: [
    "sed 1d": "does not start with a group", "sed s/Extension/Other/": "no [Extension] line",
    "sed /App/d": "App is missing",
    "sed s/=content/=contents/": "expected one of service", "sed s/=2/=0/": "MaxItems",
    "sed 's/message;/message,/'": "not commas", "sed '/^App/s/$/ # ours/'": "a line of its own",
    #"sed '/^App/s/=\(.*\)/="\1"/'"#: "takes no quotes", "sed s#text/plain#txt#": "such as image/png",
    "sed s/true/yes/": "true or false",
    "sed \"s/'$//\"": "never closed", "sed s#/bin/sh#sample#": "is not executable",
    "iconv -t latin1": "Save it as UTF-8",
    "head -c 99999 /dev/zero": "the limit is 65536",
  ])
  func aFaultIsNamed(command: String, words: String) throws {
    let fault = try manifest(savedBy: command).fault
    #expect(fault?.contains(words) == true, "\(fault ?? "")")
  }
}
