fn main() -> std::process::ExitCode {
    qiyou::run()
}
