//! The tag and attribute names that some stage asks about, interned so that asking is one comparison.

macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum $name {
            /// Any name that is not listed here.
            Other,
            $($variant,)*
        }

        impl $name {
            /// Interns a name that is already in lower case.
            pub fn from_name(name: &str) -> Self {
                match name {
                    $($text => Self::$variant,)*
                    _ => Self::Other,
                }
            }

            /// The name in lower case; empty for `Other`.
            pub fn as_str(self) -> &'static str {
                match self {
                    Self::Other => "",
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

names! {
    /// An element's local name, in any namespace.
    Tag {
        A = "a", Abbr = "abbr", Address = "address", Annotation = "annotation", AnnotationXml = "annotation-xml",
        Applet = "applet", Area = "area", Article = "article", Aside = "aside", Audio = "audio", B = "b",
        Base = "base", Basefont = "basefont", Bdi = "bdi", Bdo = "bdo", Bgsound = "bgsound", Big = "big",
        Blockquote = "blockquote", Body = "body", Br = "br", Button = "button", Canvas = "canvas",
        Caption = "caption", Center = "center", Cite = "cite", Code = "code", Col = "col", Colgroup = "colgroup",
        Data = "data", Datalist = "datalist", Dd = "dd", Defs = "defs", Del = "del", Desc = "desc",
        Details = "details", Dfn = "dfn", Dialog = "dialog", Dir = "dir", Div = "div", Dl = "dl", Dt = "dt",
        Em = "em", Embed = "embed", Fieldset = "fieldset", Figcaption = "figcaption", Figure = "figure",
        Font = "font", Footer = "footer", Foreignobject = "foreignobject", Form = "form", Frame = "frame",
        Frameset = "frameset", G = "g", H1 = "h1", H2 = "h2", H3 = "h3", H4 = "h4", H5 = "h5", H6 = "h6",
        Head = "head", Header = "header", Hgroup = "hgroup", Hr = "hr", Html = "html", I = "i", Iframe = "iframe",
        Image = "image", Img = "img", Input = "input", Ins = "ins", Kbd = "kbd", Keygen = "keygen", Label = "label",
        Legend = "legend", Li = "li", Link = "link", Listing = "listing", Main = "main", Malignmark = "malignmark",
        Map = "map", Mark = "mark", Marquee = "marquee", Math = "math", Menu = "menu", Meta = "meta", Meter = "meter",
        Mglyph = "mglyph", Mi = "mi", Mn = "mn", Mo = "mo", Ms = "ms", Mtext = "mtext", Nav = "nav", Nobr = "nobr",
        Noembed = "noembed", Noframes = "noframes", Noscript = "noscript", Object = "object", Ol = "ol",
        Optgroup = "optgroup", Option = "option", Output = "output", P = "p", Param = "param", Path = "path",
        Picture = "picture", Plaintext = "plaintext", Pre = "pre", Progress = "progress", Q = "q", Rb = "rb",
        Rp = "rp", Rt = "rt", Rtc = "rtc", Ruby = "ruby", S = "s", Samp = "samp", Script = "script",
        Search = "search", Section = "section", Select = "select", Selectedcontent = "selectedcontent", Slot = "slot",
        Small = "small", Source = "source", Span = "span", Strike = "strike", Strong = "strong", Style = "style",
        Sub = "sub", Summary = "summary", Sup = "sup", Svg = "svg", Symbol = "symbol", Table = "table",
        Tbody = "tbody", Td = "td", Template = "template", Text = "text", Textarea = "textarea", Tfoot = "tfoot",
        Th = "th", Thead = "thead", Time = "time", Title = "title", Tr = "tr", Track = "track", Tt = "tt", U = "u",
        Ul = "ul", Use = "use", Var = "var", Video = "video", Wbr = "wbr", Xmp = "xmp",
    }
}

names! {
    /// An attribute's name.
    Attr {
        Action = "action", Alt = "alt", Alttext = "alttext", AriaChecked = "aria-checked",
        AriaControls = "aria-controls", AriaCurrent = "aria-current", AriaDescribedby = "aria-describedby",
        AriaDisabled = "aria-disabled", AriaExpanded = "aria-expanded", AriaHaspopup = "aria-haspopup",
        AriaHidden = "aria-hidden", AriaInvalid = "aria-invalid", AriaLabel = "aria-label",
        AriaLabelledby = "aria-labelledby", AriaLevel = "aria-level", AriaLive = "aria-live",
        AriaModal = "aria-modal", AriaPressed = "aria-pressed", AriaRequired = "aria-required",
        AriaSelected = "aria-selected", Autocomplete = "autocomplete", Border = "border", Charset = "charset",
        Checked = "checked", Class = "class", Color = "color", Colspan = "colspan", Content = "content",
        Contenteditable = "contenteditable", DataLang = "data-lang", DataLanguage = "data-language",
        DataLazySrc = "data-lazy-src", DataOriginal = "data-original", DataSrc = "data-src",
        DataSrcset = "data-srcset", DataTestid = "data-testid", Datetime = "datetime", Disabled = "disabled",
        Display = "display", Encoding = "encoding", For = "for", Form = "form", Height = "height", Hidden = "hidden",
        Href = "href", HttpEquiv = "http-equiv", Id = "id", Inert = "inert", Itemprop = "itemprop", Label = "label",
        Lang = "lang", Media = "media", Multiple = "multiple", Name = "name", Onclick = "onclick", Open = "open",
        Placeholder = "placeholder", Popover = "popover", Property = "property", Readonly = "readonly", Rel = "rel",
        Required = "required", Reversed = "reversed", Role = "role", Rowspan = "rowspan", Scope = "scope",
        Selected = "selected", Shadowrootmode = "shadowrootmode", Slot = "slot", Src = "src", Srcdoc = "srcdoc",
        Srcset = "srcset", Start = "start", Style = "style", Tabindex = "tabindex", Title = "title", Type = "type",
        Value = "value", Width = "width",
    }
}
