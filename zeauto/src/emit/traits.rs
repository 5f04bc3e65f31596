//! The impls that differ from type to type in nothing but the name. Each is printed only once.

use enumgen_support::names::Name;
use enumgen_support::{Result, render};
use proc_macro2::TokenStream;
use quote::quote;

/// Printed impls for a type called `Placeholder`.
pub(super) struct Traits(String);

impl Traits {
    pub(super) fn of_structs() -> Result<Self> {
        render::items(serde(&quote!(mapping::serialize(self, serializer)))).map(Self)
    }

    pub(super) fn of_enums() -> Result<Self> {
        let serde = serde(&quote!(serializer.serialize_str(self.as_str())));
        let impls = quote! {
            impl fmt::Display for Placeholder {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.pad(self.as_str())
                }
            }

            impl Field for Placeholder {
                fn parse<'de, D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                    mapping::name(value)
                }

                fn list_unknown(&self, listing: &mut mapping::Listing) {
                    if let Self::Unknown(name) = self {
                        listing.add(UnknownKind::Value, name);
                    }
                }
            }

            #serde
        };
        render::items(impls).map(Self)
    }

    pub(super) fn for_type(&self, name: &Name) -> String {
        self.0.replace("Placeholder", name.as_str())
    }
}

/// `Serialize` with the given body, and `Deserialize`.
fn serde(serialize: &TokenStream) -> TokenStream {
    quote! {
        impl Serialize for Placeholder {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                #serialize
            }
        }

        impl<'de> Deserialize<'de> for Placeholder {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Field::parse(deserializer)
            }
        }
    }
}
