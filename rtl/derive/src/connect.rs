//! Expands `connect!`, which joins signals by name, as `.name` does in SystemVerilog.

use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Result, Stmt, Token, parse_quote};

/// Replaces each `connect!` in a kernel with its assignments.
pub struct Expander;

impl VisitMut for Expander {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let expand = |statement| match statement {
            Stmt::Macro(it) if it.mac.path.is_ident("connect") => {
                it.mac.parse_body_with(assignments).unwrap_or_else(|error| {
                    let error = error.into_compile_error();
                    vec![parse_quote!(#error;)]
                })
            }
            other => vec![other],
        };
        block.stmts = block.stmts.drain(..).flat_map(expand).collect();
    }
}

/// Parses `SOURCE => TARGETS: NAMES`.
fn assignments(input: ParseStream) -> Result<Vec<Stmt>> {
    let list = Punctuated::<Expr, Token![,]>::parse_separated_nonempty;
    let (source, _): (_, Token![=>]) = (in_self(input.parse()?), input.parse()?);
    let (targets, _): (_, Token![:]) = (list(input)?, input.parse()?);
    let names = list(input)?;
    let mut statements = Vec::new();
    for target in targets.into_iter().map(in_self) {
        let is_struct = matches!(&target, Expr::Field(it) if is(&it.member, "next"));
        let next = (!is_struct).then(|| quote::quote!(.next));
        let val = (!matches!(source, Expr::MethodCall(_))).then(|| quote::quote!(.val()));
        statements
            .extend(names.iter().map(|it| parse_quote!(#target.#it #next = #source.#it #val;)));
    }
    Ok(statements)
}

fn is(tokens: &impl ToTokens, word: &str) -> bool {
    tokens.to_token_stream().to_string() == word
}

fn in_self(path: Expr) -> Expr {
    if is(&path, "self") { path } else { parse_quote!(self.#path) }
}

#[test]
fn ports_and_fields_are_joined_by_name() {
    let mut block: Block = parse_quote!({
        if a {
            connect!(self => b, c[i]: x, y[j]);
        }
        connect!(b.word.val() => c.next: x);
    });
    Expander.visit_block_mut(&mut block);
    let expected: Block = parse_quote!({
        if a {
            self.b.x.next = self.x.val();
            self.b.y[j].next = self.y[j].val();
            self.c[i].x.next = self.x.val();
            self.c[i].y[j].next = self.y[j].val();
        }
        self.c.next.x = self.b.word.val().x;
    });
    assert_eq!(block.to_token_stream().to_string(), expected.to_token_stream().to_string());
}
