internal import CPopcueSystem
internal import Glibc
package import PopcueBasics

/// What a program does to itself.
package enum ThisProcess {
  package static var id: Int { Int(getpid()) }

  /// Use this in place of `CommandLine.arguments`, which looks for them in front of `environ` and so finds none once a
  /// preloaded library has called `setenv`.
  package static let arguments: [String] = {
    var arguments: [String] = []
    while let argument = popcue_argument(Int32(arguments.count)) { arguments.append(String(cString: argument)) }
    return arguments
  }()

  /// The arguments before invalid UTF-8 in them was repaired.
  package static var rawArguments: [[UInt8]] {
    var arguments: [[UInt8]] = []
    while let argument = popcue_argument(Int32(arguments.count)) {
      arguments.append(Array(UnsafeRawBufferPointer(start: argument, count: strlen(argument))))
    }
    return arguments
  }

  /// The bytes of some of the arguments, which are given in their order.
  package static func rawArguments(of words: [String]) -> [[UInt8]] {
    var rest = Array(zip(arguments, rawArguments))[...]
    return words.reversed().map { word in
      while let (text, bytes) = rest.popLast() { if text == word { return bytes } }
      return Array(word.utf8)
    }.reversed()
  }

  package static func exit(_ status: Int32) -> Never {
    Glibc.exit(status)
  }

  package static func changeFolder(to path: String) throws {
    try systemCall(tr("cannot enter \(path.quoted)"), as: .badFile) { chdir(path) }
  }

  /// Fills closed standard streams with `/dev/null`, so that no other file is mistaken for one.
  package static func fillClosedStreams() {
    for stream: Int32 in 0...2 where fcntl(stream, F_GETFD) == -1 { _ = open("/dev/null", O_RDWR) }
  }

  /// A closed pipe or a file size limit then fails the write instead of ending the process.
  package static func surviveFailedWrites() {
    for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
  }

  /// Has the kernel end the process at these limits, and lets other programs go first. The process leaves no core file,
  /// which would hold its secrets.
  package static func limit(time: Span, processorTime: Span, memory: Int) {
    alarm(UInt32(time.seconds))
    nice(5)
    // The memory comes on top of what is mapped already, which under a sanitizer is terabytes.
    let pages = Files.text(of: "/proc/self/statm").flatMap { Int($0.pieces(separatedBy: " ")[0]) } ?? 0
    let memory = memory + pages * Int(getpagesize())
    for (resource, amount) in [(RLIMIT_CPU, Int(processorTime.seconds)), (RLIMIT_DATA, memory), (RLIMIT_CORE, 0)] {
      var limit = rlimit(rlim_cur: rlim_t(amount), rlim_max: rlim_t(amount))
      setrlimit(__rlimit_resource_t(resource.rawValue), &limit)
    }
  }

  /// Sends standard error to the end of a file, which starts afresh once it is long.
  package static func log(to path: String) {
    let isLong = (try? OpenFile(reading: path).size) ?? 0 > 1 << 20
    let file = try? OpenFile(path, flags: O_WRONLY | O_CREAT | O_APPEND | (isLong ? O_TRUNC : 0))
    if let file = file ?? (try? OpenFile("/dev/null", flags: O_WRONLY)) { dup2(file.descriptor, STDERR_FILENO) }
  }

  package static func replace(with command: [String]) throws -> Never {
    execv(command[0], command.map { strdup($0) } + [nil])
    throw Failure(.unavailable, tr("cannot run \(command[0].quoted): \(errorText(errno))"))
  }

  /// Left to itself, glibc learns from one large job to keep that much for each thread, out of `malloc_trim`'s reach.
  /// That would cost the service up to 11 MB.
  package static func keepLittleSpareMemory() {
    mallopt(M_TRIM_THRESHOLD, 1 << 20)
    // A page of a list and a slice of an import are below this size, or each would be mapped anew.
    mallopt(M_MMAP_THRESHOLD, 8 << 20)
  }

  /// After a large job, the allocator would otherwise keep its memory, which is 28 MB after an import of 100,000.
  package static func returnUnusedMemory() {
    malloc_trim(0)
  }
}
