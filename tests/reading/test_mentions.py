"""What model 2.0.0 finds in a sentence, an entry and a requirement's wording."""

import random
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from missionmatch.reading.r1 import VocabularyError, fold
from missionmatch.reading.r1.files import load_vocabulary
from missionmatch.reading.r2 import folding
from missionmatch.reading.r2.lexicon import Kind, Lexicon, Standing
from missionmatch.reading.r2.mentions import tokens
from missionmatch_scoring.registry import model_files


def met(lexicon, text, kind=Kind.SKILL):
    """The keys of all that an entry holds in full, with whatever those meet."""
    mentions = lexicon.read_entry(kind, text).mentions
    held = [
        each for each in mentions if each.kind is kind and each.standing is Standing.HELD and not each.loose
    ]
    return {key for each in held for key in lexicon.table(kind).satisfies(fold(each.name))}


def standings(lexicon, text, kind):
    return {each.name: each.standing.value for each in lexicon.read_entry(kind, text).mentions}


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Languages: Java, Python; Cloud: AWS", "Java; Python; AWS"),
        ("\uf0b7 Java \uf0b7 AWS", "Java; AWS"),
        ("Java (primary)", "Java"),
        ("C#, .NET, ASP.NET and Node.js", "C#; .NET; ASP.NET; Node.js"),
        ("Built dashboards in PowerBI", "Power BI"),
        ("Applied DISA STIGs weekly", "STIGs"),
        ("Released 40 IIRs", "intelligence information reports"),
        ("Hardened 40 servers and assessed risk", "system hardening; risk assessment"),
        ("Diagnosed and repaired electrical faults", "electrical troubleshooting"),
        ("Negotiated with suppliers", "negotiation"),
        ("Stick and TIG welding", "stick welding; TIG welding"),
        ("Built services in Go and React", "Go; React"),
        (
            "Drove a forklift with no accidents and managed inventory",
            "forklift operation; inventory management",
        ),
        ("No Kubernetes but strong Docker", "Docker"),
        ("Not only Python", "Python"),
        ("Machine learning and zero trust with Python", "machine learning; zero trust; Python"),
        ("Worked with the Linux team to apply STIGs", "STIGs"),
        ("Led the team that built it in Python", "Python"),
        ("Taught Python classes", "Python"),
        ("Mapped networks in Analyst's Notebook", "Analyst's Notebook"),
        ("Posted goods receipts in SAP", "ERP systems"),
        ("Fluent in Persian", "Farsi"),
        ("Wrote SSPs and POA&Ms", "Risk Management Framework"),
        ("Fixed leaking faucets and toilets", "plumbing"),
        ("Army 35F", "all-source analysis"),
    ],
)
def test_a_sentence_holds_the_skills_that_it_shows(lexicon, text, skills):
    assert met(lexicon, text) >= set(map(fold, skills.split("; ")))


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("No experience with Python, Java, AWS", "Python; Java; AWS"),
        ("No deep learning or computer vision experience", "deep learning; computer vision"),
        ("Kubernetes (want to learn)", "Kubernetes"),
        ("Java: none", "Java"),
        ("Currently learning Terraform and Ansible", "Terraform; Ansible"),
        ("Looking for a first role in welding", "welding"),
        ("Never wrote SSPs or POA&Ms", "Risk Management Framework"),
        ("Coursework in statistics", "statistics"),
        ("Kept the calendar for the Splunk and Python teams", "Splunk; Python"),
        ("Escorted engineers who configure BGP", "BGP"),
        ("Ran the cable; the contractor does the motor controls", "motor controls"),
        ("Finite element analysis was done by another group", "finite element analysis"),
        ("Tracked the engineers' Docker migration", "Docker"),
        ("Sold Splunk and Tableau", "Splunk; Tableau"),
        ("Renewed SolidWorks subscriptions", "SolidWorks"),
        ("Spring 2019 go-to person in the Persian Gulf", "Spring; Go; Farsi"),
        ("Sealed firewall penetrations with drywall", "firewalls"),
        ("SAP", "ERP systems"),
        ("Ran SAP inventory inside a SCIF", "ERP systems"),
        ("Counterintelligence polygraph", "counterintelligence"),
        ("Data warehouse operations", "warehouse operations"),
        ("Repaired forklifts", "forklift operation"),
        ("Loaded a C-130", "C"),
        ("Interested in design", "Adobe InDesign"),
        ("See github.com/python-fan", "GitHub; Python"),
        ("Clerk at Cisco Systems", "Cisco"),
        ("Precision Welding LLC", "welding"),
        ("Reports to Ruby Chen about Python", "Ruby"),
        ("Made contact with lenders", "motor controls"),
        ("Repaired the fence and then drove the truck", "vehicle maintenance"),
    ],
)
def test_words_that_only_look_like_a_skill_do_not_hold_it(lexicon, text, skills):
    assert met(lexicon, text).isdisjoint(map(fold, skills.split("; ")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In progress: CISSP, Security+", {"CISSP": "in_progress", "Security+": "in_progress"}),
        ("Expired: CCNA; Security+", {"CCNA": "expired", "Security+": "expired"}),
        ("Security+, CISSP (both expired)", {"Security+": "expired", "CISSP": "expired"}),
        ("Security+, CISSP (expired)", {"Security+": "held", "CISSP": "expired"}),
        ("CISSP in progress, Security+", {"CISSP": "in_progress", "Security+": "held"}),
        ("Security+ (expired 2021, renewed 2024)", {"Security+": "held"}),
        ("Security+ (exam scheduled)", {"Security+": "in_progress"}),
        ("Plan to take PMP", {"PMP": "planned"}),
        ("CCNA, Security+", {"CCNA": "held", "Security+": "held"}),
        ("Electrical safety training, forklift", {"forklift certification": "held"}),
        ("EPA 608 Certification (Universal)", {"EPA 608 Universal": "held"}),
    ],
)
def test_a_cue_governs_the_certificates_that_it_is_about(lexicon, text, expected):
    assert standings(lexicon, text, Kind.CERTIFICATION) == expected


def test_a_class_of_licence_meets_no_higher_one(lexicon):
    for text in ("CDL Class B license", "Class B commercial license, Ohio CDL", "Hold a CDL"):
        assert fold("CDL") in met(lexicon, text, Kind.CERTIFICATION)
        assert fold("CDL Class A") not in met(lexicon, text, Kind.CERTIFICATION)
    assert fold("CDL Class A") in met(lexicon, "Ohio CDL, Class A", Kind.CERTIFICATION)


def test_a_class_that_is_asked_as_a_skill_must_agree(lexicon):
    stems = f" {lexicon.stems('CDL Class A')} "
    assert stems in f" {lexicon.read_entry(Kind.SKILL, 'a CDL Class A license').claimed} "
    assert stems not in f" {lexicon.read_entry(Kind.SKILL, 'a CDL Class B license').claimed} "


def test_a_concentration_meets_its_base(lexicon):
    assert fold("CISSP") in met(lexicon, "CISSP-ISSAP", Kind.CERTIFICATION)


def test_among_skills_a_certificate_needs_to_be_named_as_one(lexicon):
    def certificates(text):
        return {
            each.name for each in lexicon.read_entry(Kind.SKILL, text).mentions if each.kind != Kind.SKILL
        }

    assert certificates("Java; Security+; certified forklift operator") == {
        "Security+",
        "forklift certification",
    }
    assert not certificates("Site reliability engineer; forklift; AWS; open source")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Security+ (exp. 03/2027)", date(2027, 3, 31)),
        ("Security+ CE, valid through Feb 9, 2028", date(2028, 2, 9)),
        ("Security+ 2019-2022", date(2022, 12, 31)),
        ("Security+, earned 2019", None),
    ],
)
def test_a_certificate_has_its_last_day(lexicon, text, day):
    reading = lexicon.read_entry(Kind.CERTIFICATION, text)
    assert [each.expires_on for each in reading.mentions] == [day]


def test_years_go_to_the_skills_that_they_are_beside(lexicon):
    mentions = lexicon.mentions("Python (5 years), Docker, 2.5 yrs of Java and SQL")
    assert {each.name: each.years for each in mentions} == {
        "Python": 5,
        "Docker": None,
        "Java": Decimal("2.5"),
        "SQL": Decimal("2.5"),
    }


def test_a_mention_points_at_its_words(lexicon):
    text = "Résumé: wrote k8s charts for the U.S. Army."
    assert [text[each.start : each.end] for each in lexicon.mentions(text) if each.name[0].isupper()] == [
        "k8s",
        "Army",
    ]


def test_an_unknown_phrase_is_claimed_only_when_it_is_held(lexicon):
    stems = lexicon.stems("experience with widget calibrators")
    assert stems in lexicon.read_entry(Kind.SKILL, "Tuned the widget calibrator").claimed
    for text in ("No widget calibrators", "widget, calibrator", "Widget calibrator card (expires 2027)"):
        assert stems not in lexicon.read_entry(Kind.SKILL, text).claimed


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Java, Python, or C++", [("Java",), ("Python",), ("C++",)]),
        ("shipping and receiving", [("shipping and receiving",), ("shipping", "receiving")]),
        ("Python and SQL", [("Python and SQL",), ("Python", "SQL")]),
        ("stick or TIG welding", [("stick welding",), ("TIG welding",)]),
        ("SIEM such as Splunk or QRadar", [("SIEM",), ("Splunk",), ("QRadar",)]),
    ],
)
def test_a_requirements_wording_gives_its_choices(lexicon, text, choices):
    assert list(lexicon.read_asked(Kind.SKILL, text).choices) == choices


def test_a_certificate_may_be_asked_with_equivalents_or_time_to_earn_it(lexicon):
    def read(text):
        return tuple(lexicon.read_asked(Kind.CERTIFICATION, text))

    assert read("Security+ or equivalent") == ((("Security+",),), True, False)
    assert read("CISSP within six months of hire") == ((("CISSP",),), False, True)
    assert read("CDL Class A or B") == ((("CDL Class A",), ("CDL Class B",)), False, False)


def test_every_spelling_of_1_3_0_names_the_same_term(lexicon):
    """But for two products, which are now kinds of the term that they were spellings of."""
    products = {"Articulate Storyline", "Adobe Captivate"}
    skills = lexicon.table(Kind.SKILL)
    for name in products:
        assert skills.read(name).canonical == name
        assert skills.read("e-learning development").key in skills.satisfies(skills.read(name).key)
    before = load_vocabulary(model_files("1.3.0"))
    for kind, table in zip(Kind, (before.skills, before.certifications, before.agencies), strict=True):
        for entry in table:
            spellings = {entry.name, *entry.aliases} - products
            assert {lexicon.table(kind).read(text).canonical for text in spellings} == {entry.name}


def test_a_name_of_the_vocabulary_is_held_when_it_is_a_whole_entry(lexicon):
    """A résumé is sent as such names, so none may be lost to a cue or a sense in its own words."""
    for kind in Kind:
        for entry in lexicon.table(kind):
            assert fold(entry.name) in met(lexicon, entry.name, kind)


def test_an_implication_for_an_unlisted_skill_is_refused():
    files = model_files("2.0.0") | {"vocabulary/implications/skills/new.txt": "juggling = three balls"}
    with pytest.raises(VocabularyError, match="juggling"):
        Lexicon.from_files(files).mentions("Python")


WORDS = "no|not|expired|both|for the|team|who|Python|SAP|CISSP|CDL|class|A|and|or|such as|5|years|exp.|03/27"
SIGNS = "Go|at|Inc|engineers'|licenses|hardened|servers|within six|(|)|,|;|:|.|-|/|+|#|'|\n|\t|²|İ|ß|\u0301|٣"
PIECES = st.sampled_from(f"{WORDS}|{SIGNS}".split("|"))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=12), st.sampled_from(["", " "]), st.sampled_from(Kind))
def test_any_text_is_read_and_every_mention_lies_inside_it(lexicon, pieces, joint, kind):
    text = joint.join(pieces)
    for each in (*lexicon.read_entry(kind, text).mentions, *lexicon.mentions(text)):
        assert 0 <= each.start < each.end <= len(text)
        assert lexicon.table(each.kind).read(each.name).canonical == each.name
    assert all(lexicon.read_asked(kind, text).choices)


def test_the_quick_ways_to_fold_and_to_cut_agree_with_the_full_ones(lexicon):
    chance, tokeniser = random.Random(1), lexicon.finder.language.tokeniser
    pieces = [*"aZ9  .+#&/@-'é™_\n", "ii", "IV", ".net", "www", ".com", ".io/", "http://"]
    for _ in range(3_000):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        assert folding.fold(text) == fold(text)
        assert tokeniser.written(text) == tokens._WORD.findall(text)
        cut = [token for sentence in tokeniser.sentences(text) for token in sentence]
        words = tokens._WORD.finditer(tokens._ADDRESS.sub(lambda found: "|" * len(found[0]), text))
        assert [(token.text, token.start, token.end) for token in cut] == [(w[0], *w.span()) for w in words]
