#if Remote
    import CCurl
    import WhistleSystem

    /// The functions of libcurl that we call. Linking it would load some thirty libraries at the start of every command.
    struct Libcurl: @unchecked Sendable {
        typealias List = UnsafeMutablePointer<curl_slist>?

        private struct MissingFunction: Error {}

        /// Nil if it is not installed.
        static let loaded: Libcurl? = SharedLibrary(firstOf: ["libcurl-gnutls.so.4", "libcurl.so.4"]).flatMap {
            try? Libcurl($0)
        }

        let setOption: UnsafeMutableRawPointer
        let makeHandle: @convention(c) () -> UnsafeMutableRawPointer?
        let freeHandle: @convention(c) (UnsafeMutableRawPointer) -> Void
        let reset: @convention(c) (UnsafeMutableRawPointer) -> Void
        let perform: @convention(c) (UnsafeMutableRawPointer) -> CURLcode
        let describe: @convention(c) (CURLcode) -> UnsafePointer<CChar>
        let append: @convention(c) (List, UnsafePointer<CChar>) -> List
        let freeList: @convention(c) (List) -> Void

        private init(_ library: SharedLibrary) throws {
            func function<Function>(_ name: String) throws -> Function {
                guard let found: Function = library.function(name) else { throw MissingFunction() }
                return found
            }
            setOption = try function("curl_easy_setopt")
            makeHandle = try function("curl_easy_init")
            freeHandle = try function("curl_easy_cleanup")
            reset = try function("curl_easy_reset")
            perform = try function("curl_easy_perform")
            describe = try function("curl_easy_strerror")
            append = try function("curl_slist_append")
            freeList = try function("curl_slist_free_all")
            let start: @convention(c) (Int) -> CURLcode = try function("curl_global_init")
            _ = start(Int(CURL_GLOBAL_SSL))
        }
    }
#endif
