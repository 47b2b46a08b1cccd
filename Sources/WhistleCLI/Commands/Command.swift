/// One verb of the program. Its declaration yields the parsing, the help, the completions and the man page.
protocol Command {
    static var declaration: Declaration { get }

    /// Checks the arguments, without looking at the store: whatever this throws is wrong usage.
    init(_ arguments: Arguments) throws

    func run(in context: Context) throws
}
