//! The macros that `gomoku_rtl::prelude` offers in place of rust-hdl's.

mod connect;
mod subset;

use proc_macro::{Span, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, Field, parse_macro_input};

/// rust-hdl's `hdl_gen`, after a check for Rust that it would silently translate to something else.
///
/// It also expands `connect!(a => b, c: x, y)`, which drives the ports `x` and `y` of the parts `b`
/// and `c` from those of `a`. `self` stands for the block's own signals. A source that ends in
/// `.val()`, or a target that ends in `.next`, is a struct, and the names are its fields.
#[proc_macro_attribute]
pub fn hdl_gen(_: TokenStream, input: TokenStream) -> TokenStream {
    let mut kernel = parse_macro_input!(input as syn::ItemFn);
    connect::Expander.visit_block_mut(&mut kernel.block);
    let errors = subset::errors(&kernel.block).into_iter().map(syn::Error::into_compile_error);
    quote!(#(#errors)* #[::gomoku_rtl::prelude::unchecked_hdl_gen] #kernel).into()
}

/// As rust-hdl's own, which tells an export the names of a block's fields and nothing of the block.
/// This one adds its type, its doc comments and its file. A field whose name starts with `_` is no
/// hardware.
#[proc_macro_derive(LogicBlock)]
pub fn logic_block(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as syn::DeriveInput);
    let syn::Data::Struct(syn::DataStruct { fields: syn::Fields::Named(fields), .. }) = &input.data
    else {
        return quote!(compile_error!("a LogicBlock is a struct with named fields");).into();
    };
    let is_hardware =
        |field: &&Field| field.ident.iter().all(|it| !it.to_string().starts_with('_'));
    let fields: Vec<_> = fields.named.iter().filter(is_hardware).collect();
    let names: Vec<_> = fields.iter().map(|field| &field.ident).collect();
    let (doc, field_docs) = (doc(&input.attrs), fields.iter().map(|field| doc(&field.attrs)));
    let file = Span::call_site().local_file();
    let source = match file.as_ref().and_then(|path| path.file_name()?.to_str()) {
        Some(name) => quote!(include_str!(#name)),
        None => quote!(""),
    };
    let (block, (parameters, arguments, bounds)) = (&input.ident, input.generics.split_for_impl());
    quote! {
        impl #parameters Block for #block #arguments #bounds {
            fn connect_all(&mut self) {
                self.connect();
                #(self.#names.connect_all();)*
            }

            fn update_all(&mut self) {
                self.update();
                #(self.#names.update_all();)*
            }

            fn has_changed(&self) -> bool {
                false #(|| self.#names.has_changed())*
            }

            fn accept(&self, name: &str, probe: &mut dyn Probe) {
                ::gomoku_rtl::SourceInfo {
                    type_name: ::std::any::type_name::<Self>(),
                    file: file!(),
                    text: #source,
                    doc: &[#(#doc),*],
                    field_docs: &[#((stringify!(#names), &[#(#field_docs),*])),*],
                }
                .set_pending();
                probe.visit_start_scope(name, self);
                #(self.#names.accept(stringify!(#names), probe);)*
                probe.visit_end_scope(name, self);
            }
        }
    }
    .into()
}

fn doc(attributes: &[Attribute]) -> Vec<&Expr> {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    lines.filter_map(|line| Some(&line.meta.require_name_value().ok()?.value)).collect()
}
