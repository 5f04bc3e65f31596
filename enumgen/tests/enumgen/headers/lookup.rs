//! A name means what it means to a compiler.

use super::{Header, check, check_error, outline};
use crate::support::assert_contains;

#[test]
fn the_innermost_declaration_counts() {
    for text in [
        "struct Base { enum { N = 9 }; }; struct D : Base { enum E { A = N }; };",
        "struct Base { static const int N = 9; }; typedef Base Alias; struct M : Alias {}; struct D : virtual M { enum E { A = N }; };",
        "template <class T> struct Base { int other; }; namespace n { const int N = 9; struct D : Base<D> { enum E { A = N }; }; }",
        "namespace a { const int M = 1; } namespace b { const int M = 9; namespace c { using namespace a; enum E { A = M }; } }",
        "namespace a { const int N = 9; } namespace b { using a::N; enum E { A = N }; }",
        "namespace a { inline namespace v1 { const int N = 9; } const int M = 0; } enum E { A = a::v1::N + a::M };",
        "const int M = 9; struct { enum K { M = 2 } m; } s; enum E { A = M };",
        "namespace n { constexpr int M = f<1, 2>(), N = 9; enum E { A = N }; }",
        "const int M = 9; extern const int M; struct S { S(int M); enum E { A = M }; };",
        "namespace n { enum E { B = 8, A = n::B + 1 }; }",
        "struct D : Unread<D> { D(int); enum E { A = 9 }; };",
        "typedef char M; namespace n { const int M = 10; enum E { A = (M) - 1 }; }",
        "struct D { enum class E : int; static const int N = 9; }; enum class D::E : int { A = N };",
        "struct Outer { static const int N = 9; struct D; }; struct Outer::D { enum E { A = N }; };",
        "enum answer { true = 9 }; enum E { A = true };",
        "struct S { int f() try { return 1; } catch (...) { return 2; } enum E { A = 9 }; };",
        "typedef enum E E; enum E { A = 9 };",
        "enum F { X }; enum E : long long { A = (long long)(F)-1 - 4294967286 };",
        "enum E { A = (INT32_C(0x80000000) >> 28) + (UINT32_C(0x100000000) >> 32) };",
        "export enum E { A = 9 };",
        "enum E { A = sizeof(float) + sizeof(double) - sizeof(\"a\" \"\\0\") };",
        "enum class Later : char; enum E { A = sizeof(Later) + 8 };",
        "struct message { union { enum kind { GET = 5 } k; } u; }; enum E { A = GET + sizeof(enum kind) };",
    ] {
        assert_contains(
            &outline(Header::new(&format!("const int N = 1; {text}")).builder()),
            " A=9",
        );
    }
}

#[test]
fn a_name_that_may_be_hidden_is_an_error() {
    let (unknown, hidden) =
        ("the value of `N` is not known", "`N` may be a member of a base class");
    for (classes, message) in [
        ("template <class T> struct Base { static const int N = 9; };", unknown),
        (
            "template <class T> struct Base {}; template <> struct Base<int> { enum { N }; };",
            unknown,
        ),
        (
            "struct Root { enum { N }; }; template <class T> struct Base { using Root::N; };",
            unknown,
        ),
        ("struct T {}; template <class T> struct Base : T {};", hidden),
        ("template <class T> struct Base : Traits<T>::type {};", hidden),
        ("template <class T> using Base = T;", hidden),
        ("", hidden),
        (
            "template <class T> struct Base { static const typename T::template U<T>::V N = 9; };",
            unknown,
        ),
        (
            "struct Root { enum { N }; }; template <class T> struct Base {}; template <> struct Base<char> : Root {};",
            hidden,
        ),
        (
            "struct Root { enum { N }; }; template <class T> struct Base : Root {}; template <> struct Base<int> {};",
            hidden,
        ),
    ] {
        check_error(
            &format!("const int N = 1; {classes} struct D : Base<int> {{ enum E {{ A = N }}; }};"),
            message,
        );
    }
    check_error(
        "struct a { enum { N }; }; struct b { enum { N }; }; enum E { A = N };",
        "`N` has several declarations",
    );
    check_error(
        "const char N = 1; struct S { long N; enum E { A = sizeof(N) }; };",
        "the size of `N` is not known",
    );
}

#[test]
fn class_is_a_tag_in_c() {
    check("enum class { A };", "class: u32 A=0");
}
