//! The roles that the stages tell apart: <https://www.w3.org/TR/wai-aria-1.2/#role_definitions>.

macro_rules! roles {
    ($($variant:ident = $token:literal $(| $alias:literal)*,)*) => {
        /// An ARIA role. Those that read alike share a variant, and the purely typographic ones are `Generic`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Role {
            $($variant,)*
        }

        impl Role {
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            /// The role that a lower-case token of the `role` attribute stands for.
            pub fn from_token(token: &str) -> Option<Self> {
                match token {
                    $($token $(| $alias)* => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// ARIA's token, such as `menuitem`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $token,)*
                }
            }

            /// The role as the view prints it, such as `MenuItem`.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                }
            }
        }
    };
}

// The `doc-` tokens take their superclass in https://www.w3.org/TR/dpub-aria-1.1/#roles.
roles! {
    Generic = "generic" | "application" | "blockquote" | "caption" | "definition" | "deletion" | "document"
        | "emphasis" | "feed" | "insertion" | "mark" | "marquee" | "note" | "paragraph" | "scrollbar"
        | "sectionfooter" | "sectionheader" | "strong" | "subscript" | "superscript" | "term" | "time" | "timer",
    Presentation = "presentation" | "none",
    Text = "text",
    Heading = "heading",
    Code = "code",
    Math = "math",
    Image = "img" | "image" | "graphics-symbol" | "doc-cover",
    Row = "row",
    Table = "table" | "grid" | "treegrid",
    Cell = "cell" | "gridcell",
    ColumnHeader = "columnheader",
    RowHeader = "rowheader",
    RowGroup = "rowgroup",
    List = "list" | "directory",
    ListItem = "listitem" | "doc-biblioentry" | "doc-endnote",
    Separator = "separator" | "doc-pagebreak",
    Group = "group" | "radiogroup" | "toolbar",
    Article = "article",
    Figure = "figure",
    Menu = "menu",
    MenuBar = "menubar",
    TabList = "tablist",
    TabPanel = "tabpanel",
    Tree = "tree",
    Tooltip = "tooltip",
    Link = "link" | "doc-backlink" | "doc-biblioref" | "doc-glossref" | "doc-noteref",
    Button = "button",
    Textbox = "textbox",
    Searchbox = "searchbox",
    Checkbox = "checkbox",
    Radio = "radio",
    Switch = "switch",
    Combobox = "combobox",
    Listbox = "listbox",
    Option = "option",
    Slider = "slider",
    Spinbutton = "spinbutton",
    Tab = "tab",
    MenuItem = "menuitem",
    MenuItemCheckbox = "menuitemcheckbox",
    MenuItemRadio = "menuitemradio",
    TreeItem = "treeitem",
    Progressbar = "progressbar",
    Meter = "meter",
    Banner = "banner",
    Navigation = "navigation" | "doc-index" | "doc-pagelist" | "doc-toc",
    Main = "main",
    Complementary = "complementary",
    ContentInfo = "contentinfo",
    Search = "search",
    Form = "form",
    Region = "region",
    Dialog = "dialog",
    AlertDialog = "alertdialog",
    Alert = "alert",
    Status = "status" | "log",
}

impl Role {
    /// Whether a person can act on it.
    #[inline]
    pub fn is_control(self) -> bool {
        self.is_field()
            || matches!(self, Self::Link | Self::Button | Self::Option | Self::Tab | Self::MenuItem | Self::TreeItem)
    }

    /// Whether it takes a value or is checked.
    #[inline]
    pub fn is_field(self) -> bool {
        self.takes_value() || self.is_checkable()
    }

    /// <https://www.w3.org/TR/wai-aria-1.2/#landmark_roles>
    #[inline]
    pub fn is_landmark(self) -> bool {
        use Role::*;
        matches!(self, Banner | Navigation | Main | Complementary | ContentInfo | Search | Form | Region)
    }

    #[inline]
    pub(super) fn takes_value(self) -> bool {
        matches!(
            self,
            Self::Textbox | Self::Searchbox | Self::Combobox | Self::Listbox | Self::Slider | Self::Spinbutton
        )
    }

    #[inline]
    pub(super) fn is_checkable(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio | Self::Switch | Self::MenuItemCheckbox | Self::MenuItemRadio)
    }

    /// <https://www.w3.org/TR/wai-aria-1.2/#namefromcontent>
    pub(super) fn is_named_by_content(self) -> bool {
        use Role::*;
        (self.is_control() && !self.takes_value())
            || matches!(self, Heading | Cell | ColumnHeader | RowHeader | Row | Tooltip | Text)
    }
}
