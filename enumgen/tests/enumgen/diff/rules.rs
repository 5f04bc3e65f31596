//! Every rule, from old to new and back.

use enumgen::{Builder, Change};

use crate::support::Scratch;

fn describe(change: &Change) -> String {
    let member = change.member.as_ref().map(|member| format!(".{member}")).unwrap_or_default();
    let [old, new] = [&change.old, &change.new].map(|value| value.as_deref().unwrap_or(""));
    format!("{} {}{member} {old}>{new} {:?}", change.rule, change.item, change.breaks)
}

#[track_caller]
fn check(old: Builder, new: Builder, forwards: &str, backwards: &str) {
    for (old, new, expected) in [(&old, &new, forwards), (&new, &old, backwards)] {
        let changes: Vec<_> = old.diff(new).unwrap().changes().iter().map(describe).collect();
        assert_eq!(changes.join("; "), expected);
    }
}

#[track_caller]
fn headers(old: &str, new: &str, forwards: &str, backwards: &str) {
    let scratch = Scratch::new();
    let side = |name, text: &str| {
        let table = text.contains("R_").then_some("T=R_*(symbol, kind, default)");
        table.into_iter().fold(Builder::new().input(scratch.file(name, text)), Builder::table)
    };
    check(side("old.h", old), side("new.h", new), forwards, backwards);
}

#[track_caller]
fn schemas(old: &str, new: &str, forwards: &str, backwards: &str) {
    let scratch = Scratch::new();
    let side = |name, text| {
        let cases = r#"def A : I32BitEnumAttrCaseBit<"A", 0>; def B : I32BitEnumAttrCaseBit<"B", 1>;
            def D : Dialect { let name = "d"; let cppNamespace = ""; }"#;
        let text = format!("{cases} let cppNamespace = \"\" in {{ {text} }}");
        Builder::new().input(scratch.schema(name, &text))
    };
    check(side("old.td", old), side("new.td", new), forwards, backwards);
}

#[test]
fn order_and_docs_are_no_change() {
    let new = "const int K = 1; enum F { C }; /** Docs. */ enum E { B = 1, A = 0 /* More. */ };";
    headers("enum E { A, B }; enum F { C }; const int K = 1;", new, "", "");
}

#[test]
fn enums() {
    headers("", "enum E { A };", "enum-added E > []", "enum-removed E > [Source]");
    headers(
        "enum E { A, B };",
        "namespace n { enum F { B = 1, A = 0 }; }",
        "enum-renamed E E>n::F [Source]",
        "enum-renamed n::F n::F>E [Source]",
    );
    headers(
        "enum my_e { A };",
        "enum MyE { A };",
        "enum-renamed my_e my_e>MyE []",
        "enum-renamed MyE MyE>my_e []",
    );
    headers(
        "enum E { A, B };",
        "enum F { A, B, C };",
        "enum-renamed E E>F [Source]; case-added E.C >2 []",
        "enum-renamed F F>E [Source]; case-removed F.C 2> [Source, Numbers, Text]",
    );
    headers(
        "enum E { A };",
        "enum E : unsigned char { A };",
        "width-changed E 32>8 [Source, Numbers]",
        "width-changed E 8>32 [Source, Numbers]",
    );
    headers(
        "enum E { A };",
        "enum class E { A };",
        "signedness-changed E u32>i32 [Source]",
        "signedness-changed E i32>u32 [Source]",
    );
}

#[test]
fn cases() {
    headers(
        "enum E { A, C };",
        "enum E { A, B, C };",
        "value-changed E.C 1>2 [Numbers]; case-added E.B >1 []",
        "case-removed E.B 1> [Source, Numbers, Text]; value-changed E.C 2>1 [Numbers]",
    );
    headers(
        "enum E { A };",
        "enum E { B };",
        "case-renamed E.A A>B [Source, Text]",
        "case-renamed E.B B>A [Source, Text]",
    );
    headers(
        "enum E { A, B = 0 };",
        "enum E { B, A = 0 };",
        "printed-string-changed E.A A>B [Text]",
        "printed-string-changed E.B B>A [Text]",
    );
    let with = |case| format!(r#"def E : I32EnumAttr<"E", "", [I32EnumAttrCase<{case}>]>;"#);
    let old = with(r#""A", 0, "a""#);
    schemas(
        &old,
        &with(r#""A", 0, "b""#),
        "string-changed E.A a>b [Text]",
        "string-changed E.A b>a [Text]",
    );
    schemas(
        &old,
        &with(r#""Z", 0, "a""#),
        "case-renamed E.A A>Z [Source]",
        "case-renamed E.Z Z>A [Source]",
    );
}

const BITS: &str = r#"def E : I32BitEnumAttr<"E", "", [A, B]> { let genSpecializedAttr = 0; }"#;

#[test]
fn bit_enums() {
    let with = |field| BITS.replace('}', &format!("let {field}; }}"));
    let int = r#"def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"A", 1>, I32EnumAttrCase<"B", 2>]>
        { let genSpecializedAttr = 0; }"#;
    schemas(
        int,
        BITS,
        "kind-changed E int>bits [Source]",
        "kind-changed E bits>int [Source, Numbers, Text]",
    );
    schemas(
        BITS,
        &with("separator = \",\""),
        "separator-changed E |>, [Text]",
        "separator-changed E ,>| [Text]",
    );
    schemas(
        BITS,
        &with("printBitEnumPrimaryGroups = 1"),
        "primary-groups-changed E false>true [Text]",
        "primary-groups-changed E true>false [Text]",
    );
    schemas(
        BITS,
        &BITS.replace("A, B", "B, A"),
        "print-order-changed E A, B>B, A []",
        "print-order-changed E B, A>A, B []",
    );
}

#[test]
fn attributes() {
    let with = |name, mnemonic| {
        format!(
            r#"{BITS} let assemblyFormat = "$value" in def {name} : EnumAttr<D, E, "{mnemonic}">;"#
        )
    };
    let old = with("D_XAttr", "x");
    schemas(
        BITS,
        &old,
        "attribute-added E.EAttr >#d<x ...> []",
        "attribute-removed E.EAttr #d<x ...>> [Source, Text]",
    );
    schemas(
        &old,
        &with("D_XAttr", "y"),
        "attribute-syntax-changed E.EAttr #d<x ...>>#d<y ...> [Text]",
        "attribute-syntax-changed E.EAttr #d<y ...>>#d<x ...> [Text]",
    );
    schemas(
        &old,
        &old.replace("\"x\">;", "\"x\"> { let cppClassName = \"Z\"; }"),
        "attribute-renamed E.EAttr EAttr>Z [Source]",
        "attribute-renamed E.Z Z>EAttr [Source]",
    );
    schemas(
        &old,
        &old.replace("\"E\"", "\"F\""),
        "enum-renamed E E>F [Source]",
        "enum-renamed F F>E [Source]",
    );
}

#[test]
fn constants() {
    let old = "const int K = 1;";
    headers("", old, "constant-added K >1 []", "constant-removed K 1> [Source]");
    headers(
        old,
        "const int L = 1;",
        "constant-renamed K K>L [Source]",
        "constant-renamed L L>K [Source]",
    );
    headers(
        old,
        "const int K = 2;",
        "constant-value-changed K 1>2 [Numbers]",
        "constant-value-changed K 2>1 [Numbers]",
    );
    headers(
        "const char K[] = \"a\";",
        "const char K[] = \"b\";",
        "constant-value-changed K \"a\">\"b\" [Text]",
        "constant-value-changed K \"b\">\"a\" [Text]",
    );
    headers(
        old,
        "const long K = 1;",
        "constant-type-changed K i32>i64 [Source, Numbers]",
        "constant-type-changed K i64>i32 [Source, Numbers]",
    );
}

#[test]
fn tables_with_defaults() {
    let old = "R_INT32(A, Kernel, 0)";
    headers(
        old,
        "R_INT32(A, Kernel, 1)",
        "default-changed T.A 0>1 [Text]",
        "default-changed T.A 1>0 [Text]",
    );
    headers(
        old,
        "R_INT64(A, Kernel, 0)",
        "type-changed T.A i32>i64 [Source, Text]",
        "type-changed T.A i64>i32 [Source, Text]",
    );
    headers(
        old,
        "R_INT32(A, Var, 0)",
        "set-changed T.A Kernel>Var [Source, Text]",
        "set-changed T.A Var>Kernel [Source, Text]",
    );
    headers("enum T { A };", old, "defaults-added T > []", "defaults-removed T > [Source]");
}

#[test]
fn fields() {
    let scratch = Scratch::new();
    let side = |name, body: &str, fields: &str| {
        let text = format!("class C; def A : C {{ {body} }} def B : C {{ int n = 0; }}");
        Builder::new().input(scratch.file(name, &text)).class("E=C").field(format!("E={fields}"))
    };
    let old = || side("old.td", "int n = 1; bit isOld = 1;", "n,isOld");
    check(
        old(),
        side("new.td", "int n = 2;", "n"),
        "field-value-changed E.A.n 1>2 []; field-removed E.isOld Option<bool>> [Source]",
        "field-value-changed E.A.n 2>1 []; field-added E.isOld >Option<bool> []",
    );
    check(
        old(),
        side("new.td", "int n = ?; bit isOld = 1;", "n,isOld"),
        "field-type-changed E.n i64>Option<i64> [Source]; field-value-changed E.A.n 1>unset []",
        "field-type-changed E.n Option<i64>>i64 [Source]; field-value-changed E.A.n unset>1 []",
    );
    check(
        old(),
        side("new.td", "int n = 1; bit IsOld = 1;", "n,IsOld"),
        "field-renamed E.isOld isOld>IsOld []",
        "field-renamed E.IsOld IsOld>isOld []",
    );
}

#[test]
fn a_class_or_field_need_only_be_on_one_side() {
    let scratch = Scratch::new();
    let side = |name, text| Builder::new().input(scratch.file(name, text));
    let old = side("old.td", "class C; def A : C;").class("E=C").class("F=D").field("*=n");
    let new = side("new.td", "class C { int n = 1; } def A : C; class D;");
    let new = new.class("E=C").class("F=D").field("*=n");
    let error = old.diff(&old).unwrap_err().to_string();
    assert!(error.contains("there is no class `D`"), "{error}");
    let error = old.clone().field("E=m").diff(&new.clone().field("E=m")).unwrap_err().to_string();
    assert!(error.contains("no case of `E` has a field `m`"), "{error}");
    check(
        old,
        new,
        "field-added E.n >i64 []; enum-added F > []",
        "field-removed E.n i64> [Source]; enum-removed F > [Source]",
    );
}
