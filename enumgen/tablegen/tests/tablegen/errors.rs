//! What each mistake is called, and where it is shown.

use crate::failure;

#[test]
fn messages_and_places() {
    // `@` marks where the error has to point.
    for (source, message) in [
        ("def a @%", "unexpected character '%'"),
        ("def a { string s = @\"open; }", "this string is not closed on its line"),
        ("def a { code c = @[{ open; }", "this code block is never closed"),
        ("@/* /* */", "this comment is never closed"),
        ("def a { int n = @18446744073709551616; }", "this number does not fit in 64 bits"),
        ("@#ifdef A\ndef a;", "this conditional has no `#endif`"),
        ("#ifdef A\n#else\n@#else\n#endif", "a second `#else`"),
        ("@#endif", "there is no `#ifdef` or `#ifndef` for this"),
        ("#define A @B", "only a comment may follow a directive"),
        ("#ifdef A\n#ifdef B @C\n#endif\n#endif", "only a comment may follow a directive"),
        ("include @name", "expected a file name in quotes after `include`"),
        ("def a { int n = 1 @}", "expected `;`, found `}`"),
        ("def a { int n = @; }", "expected a value, found `;`"),
        ("def a {}@;", "expected a statement, found `;`"),
        ("class A; def a : A<1 @2>;", "expected `,` or `>`, found `2`"),
        ("def a {@", "expected a field, `let` or `}`, found the end of the file"),
        ("def a { int n = @!ad(1, 2); }", "unknown operator `!ad`"),
        ("def a { int n = !cond(1@, 2); }", "expected `:` in `!cond`"),
        ("def a { int n = @!sub(1); }", "`!sub` takes 2 operands"),
        ("def a { int n = @!cast(1); }", "`!cast` needs a type, as in `!cast<Type>(...)`"),
        (
            "def a { int n = !add(1, @\"x\"); }",
            "expected a value of type `int`, found `\"x\"` of type `string`",
        ),
        (
            "def a { int n = @\"x\"; }",
            "the field `n` has type `int`, and cannot hold `\"x\"` of type `string`",
        ),
        (
            "def a { list<int> l = [1, @\"x\"]; }",
            "expected a value of type `int`, found `\"x\"` of type `string`",
        ),
        ("defvar l = @[];", "this list has no type"),
        ("def a { int n = @later.n; } def later { int n = 1; }", "`later` is not defined"),
        ("def a { int n = 1; } def b { int m = a.@k; }", "`a` of type `{}` has no field `k`"),
        ("def a { let @n = 1; }", "there is no field `n` to set"),
        ("def a { int n = @n; }", "the field `n` is set to itself"),
        ("def a { bits<2> b; let b{@2} = 1; }", "there is no bit 2 in a value of 2 bits"),
        ("def a { bits<2> b; let @b{0, 0} = 1; }", "bit 0 of `b` is set twice"),
        ("def a { int n = 1; let append n = @2; }", "cannot add to `n`, a field of type `int`"),
        ("def a; def @a;", "`a` is already defined"),
        ("class A { int n; } class @A;", "`A` is already defined"),
        ("class A; class B : A; class @A : B;", "`A` derives from itself"),
        ("class A; def a : A, @A;", "this record already derives from `A`"),
        (
            "class A { int n; } class B { string n = \"x\"; } def a : A, @B;",
            "the field `n` has type `int`, and cannot hold `\"x\"` of type `string`",
        ),
        ("class A<int n>; def a : @A;", "`A` needs a value for `n`"),
        ("class A<int n>; def a : @A<1, n = 2>;", "`A` is given two values for `n`"),
        ("class A<int n>; def a : A<1, @2>;", "too many arguments: `A` takes 1"),
        ("class A<int n>; def a : A<@m = 1>;", "`A` has no parameter `m`"),
        (
            "class A<int n>; def a : A<@\"x\">;",
            "`A` expects a `int` for `n`, found `\"x\"` of type `string`",
        ),
        ("defm a : @M;", "there is no multiclass `M`"),
        ("def @1;", "a record's name is a string, not `1` of type `int`"),
        (
            "foreach n = [1] in class @A;",
            "a class or multiclass cannot be defined in a loop, an `if` or a multiclass",
        ),
        ("class A; defset list<A> S = { def @b; }", "`b` is in a `defset` of `A`, and is not one"),
        ("def a { int n = @!div(1, 0); }", "division by zero"),
        ("def a { int n = @!shl(1, 64); }", "cannot shift by 64 bits"),
        ("def a { int n = @!cond(0: 1); }", "no condition of this `!cond` is true"),
        ("def a { string s = @!substr(\"é\", 1); }", "`!substr` would cut a character in two"),
        ("class A; def a { A r = @!cast<A>(\"b\"); }", "there is no record `b` at this point"),
        (
            "def @a { int u; int n = !add(u, 1); }",
            "cannot work out `n` of `a`: it stays `!add(u, 1)`",
        ),
        ("def @a { int n = [1][3]; }", "cannot work out `n` of `a`: it stays `[1][3]`"),
        (
            "class A<int n> { assert @!lt(n, 2), \"n is \" # n; } def a : A<5>;",
            "assertion failed: n is 5",
        ),
    ] {
        let error = failure(&source.replace('@', ""));
        assert_eq!(error.message(), message, "{source}");
        assert_eq!(error.span().unwrap().range().start, source.find('@').unwrap(), "{source}");
    }
}

#[test]
fn near_misses_get_a_suggestion() {
    for (source, suggestion) in [
        ("class Register; def a : Regsiter;", "Register"),
        ("def a { int width = 1; let widht = 2; }", "width"),
        ("def alpha; def b { dag d = (alpah); }", "alpha"),
        ("class A<int count> { int n = cuont; }", "count"),
        ("def a { string s = !tolowr(\"A\"); }", "!tolower"),
        ("Def a;", "def"),
    ] {
        let error = failure(source).to_string();
        assert!(error.contains(&format!("help: did you mean `{suggestion}`?")), "{error}");
    }
}

#[test]
fn shows_the_chain_of_instantiations() {
    let source = "\
class Share<int n> { int each = !div(12, n); }
multiclass Split<int n> {
  def _part : Share<n>;
}
defm none : Split<0>;
";
    let expected = "\
error: division by zero
 --> test.td:1:33
  |
1 | class Share<int n> { int each = !div(12, n); }
  |                                 ^^^^^^^^^^^
  |
note: instantiated here
 --> test.td:5:13
  |
5 | defm none : Split<0>;
  |             ^^^^^";
    assert_eq!(failure(source).to_string(), expected);
}
