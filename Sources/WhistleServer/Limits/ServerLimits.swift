import WhistleModel

/// How much the server takes on. docs/sharing.md states these figures.
struct ServerLimits: Sendable {
    var uploadBytes: Int = Limits.recordingBytes
    /// Holds the longest comments with every character escaped.
    var jsonBytes: Int = 256 << 10
    /// A longer page is cut to this, and has a `next`.
    var pageSize: Int = 500

    /// With the spare ones, a file for each and the audio cache, this stays under the usual 1,024 descriptors.
    var connections: Int = 256
    /// A browser opens six, and a household shares an address.
    var connectionsPerAddress: Int = 64
    /// How long a connection may be silent, and how long any request but an upload may take to arrive.
    var idleTime: Duration = .seconds(30)

    /// A first visit to the page makes some 25 requests.
    var requests: RateLimiter.Rate = RateLimiter.Rate(interval: .milliseconds(50), burst: 200)
    var writes: RateLimiter.Rate = RateLimiter.Rate(interval: .milliseconds(500), burst: 60)
    /// A guest has a few ideas, and a link in a group chat has many guests.
    var guesses: RateLimiter.Rate = RateLimiter.Rate(interval: .seconds(30), burst: 10)
    var guessesPerWhistle: RateLimiter.Rate = RateLimiter.Rate(interval: .seconds(60), burst: 40)
    var uploadsPerPerson: Int = 4
    var streamsPerPerson: Int = 8

    /// Each has a connection to the store, with a cache of 2 MB. Strangers together get half.
    var reads: Int = 16
    /// Enough to keep two cores busy. Of those that turn out long, only one goes on at a time.
    var readsPerRequester: Int = 4
    /// Each takes a core.
    var decodes: Int = 2
    /// Begun and not finished. Each holds a copy of its recording, and perhaps an ffmpeg.
    var decodesPerRequester: Int = 8
    /// Writes of many steps: storing, solving and deleting a whistle.
    var longWrites: Int = 4
    /// How long a request waits for its turn, and then how long for another program's lock on the store.
    var wait: Duration = .seconds(5)
    /// How long a tunebook waits for those before it. The command line gives up on a silent server after twice this.
    var tunebookWait: Duration = .seconds(300)
    /// How long a stop waits for uploads that are still arriving.
    var stopWait: Duration = .seconds(30)

    var cachedFiles: Int = 64
    var cachedBytes: Int = 512 << 20
}
