package overlay

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/functionkustomize/function-kustomize/internal/data/dollar"
	"github.com/functionkustomize/function-kustomize/internal/expr"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
)

var (
	// errLeftOut is no failure. It says that a value is not to be passed on.
	errLeftOut = errors.New("is left out")

	errWidens = errors.New("has no value, and leaving it out would select other resources or fields; give it a default with .orValue()")
	errLate   = errors.New("can be read only in a patch's body, in a sourceValue, or in a field of a resource that no expression makes: " + build.IdentityRule)

	errGenerated = errors.New("cannot be read in a generator, whose hash is in its name; write a plain Secret or ConfigMap, which can wait for it")
)

// A walker makes plain values of an evaluated kustomization or template. It collects what those
// cannot hold: in out what the build must know of this one, and in root all else.
type walker struct {
	scope expr.Scope
	root  *Root
	out   *build.Root
	// tree is set for a kustomization of the Input, and file for a template.
	tree build.Tree
	file *File
}

func newWalker(scope expr.Scope, root *Root, out *build.Root) *walker {
	return &walker{scope: scope, root: root, out: out}
}

func (w *walker) evaluate(written any, p place, options expr.Options) (any, error) {
	options.IsNeeded = func(path expr.Path) bool { return p.field.at(path[len(p.at):]).needed }
	evaluated, err := w.scope.Evaluate(written, p.at, options)
	if err != nil {
		return nil, err
	}
	return w.walk(evaluated, p)
}

// where names a place for a message.
func (w *walker) where(at expr.Path) string {
	if w.file == nil {
		return at.String()
	}
	return w.file.Locate(at, 0)
}

// A place is where a value stands.
type place struct {
	*field

	at expr.Path
	// list is the kustomization's own field that it is under, and index the
	// position that the nearest list's entry will have.
	list  string
	index int
	// These are set if the field or one above it says so.
	inSelector, inSecret, inPlugin bool
}

func (p place) below(f *field, at expr.Path) place {
	p.field, p.at = f, at
	p.inSelector, p.inSecret = p.inSelector || f.selects, p.inSecret || f.isSecret
	return p
}

// bringsResources reports whether the kustomization's own field is one that brings resources into the build.
func (p place) bringsResources() bool { return NamesResources(map[string]any{p.list: true}) }

func (w *walker) walk(v expr.Value, p place) (any, error) {
	_, isText := v.Data.(expr.Text)
	switch {
	case v.IsAbsent() && p.inSelector:
		return nil, v.Site.Errorf("%w", errWidens)
	case v.IsAbsent():
		return nil, errLeftOut
	case p.document == resourceDocument && w.file != nil && !isText:
		return nil, fmt.Errorf("%s: a kustomization in the tree lists only paths under resources; write this in a file of its own", w.where(p.at))
	case p.document != notDocument && !isText && v.Data != nil:
		return w.document(v, p)
	case p.field == sourceValue:
		return w.sourceValue(v, p)
	}
	return w.value(v, p)
}

// value is walk for a value that is not left out, and is no document.
func (w *walker) value(v expr.Value, p place) (any, error) {
	if v.IsPending() && strings.HasSuffix(p.list, "Generator") {
		return nil, v.Site.Errorf("%w", errGenerated)
	}
	if v.IsPending() {
		return nil, v.Site.Errorf("%w", errLate)
	}
	if w.file != nil && v.Site != nil && p.names != nil {
		return nil, v.Site.Errorf("stands in a path, and only the Input's own paths take an expression; choose among directories there")
	}
	if p.field == helm {
		return v.Plain(), nil
	}
	if v.Site != nil && p.text != nil && p.field != unlisted {
		return w.text(v, p)
	}
	switch data := v.Data.(type) {
	case expr.Text:
		return w.text(v, p)
	case expr.List:
		return w.list(v, data, p)
	case expr.Object:
		return w.object(v, data, p)
	case nil:
		// To take a null for an empty list of resources would delete them all.
		if v.Site != nil && (p.inSelector || p.needed || p.entry != nil && strings.EqualFold(p.at[len(p.at)-1], p.list) && p.bringsResources()) {
			return nil, v.Site.Errorf("is null")
		}
	case int64:
		if p.slot == countSlot && w.hasSlots(v, p) {
			return slotOf(v, data, build.CountToken), nil
		}
	}
	return v.Data, nil
}

func (w *walker) list(v expr.Value, entries expr.List, p place) ([]any, error) {
	if len(entries) == 0 && v.Site != nil && p.field == fieldPaths {
		return nil, v.Site.Errorf("%w", errWidens) // Kustomize would write to the name.
	}
	if p.field == literals {
		if err := checkRepeats(entries); err != nil {
			return nil, err
		}
	}
	list := make([]any, 0, len(entries))
	for i, entry := range entries {
		below := p.below(cmp.Or(p.entry, unlisted), p.at.Index(i))
		below.index = len(list)
		plain, err := w.walk(entry, below)
		if errors.Is(err, errLeftOut) {
			continue
		}
		if err != nil {
			return nil, err
		}
		list = append(list, plain)
	}
	return list, nil
}

func (w *walker) object(v expr.Value, all expr.Object, p place) (map[string]any, error) {
	if len(all) == 0 && v.Site != nil && p.inSelector {
		return nil, v.Site.Errorf("%w", errWidens)
	}
	if lacksNeededField(all, p.field) {
		return nil, errLeftOut
	}
	object := make(map[string]any, len(all))
	for _, f := range all {
		name, child := p.child(f.Key.String())
		below := p.below(cmp.Or(child, unlisted), p.at.Field(f.Key.String()))
		if p.field == kustomization {
			below.list = name
		}
		if f.IsAbsent() && !below.inSelector {
			continue
		}
		if err := w.checkField(f, build.InField); err != nil {
			return nil, err
		}
		if _, twice := object[name]; twice {
			return nil, fmt.Errorf("%s: has %s twice, and Kustomize ignores letter case; remove one", w.where(p.at), name)
		}
		if child == nil && p.fields != nil && !p.inPlugin { // A plugin ignores fields that it does not know.
			return nil, fmt.Errorf("%s: unknown field %s; check its spelling and indentation", w.where(p.at), quoted(f.Key, p))
		}
		plain, err := w.walk(f.Value, below)
		if err != nil {
			return nil, err
		}
		object[name] = plain
	}
	if p.generates != "" {
		w.noteMaker(expr.Text{{Text: p.generates}}, v, v)
	}
	if p.isReplacement {
		return object, w.checkReplacement(all, object)
	}
	return object, nil
}

func lacksNeededField(all expr.Object, parent *field) bool {
	for _, f := range all {
		if f.IsAbsent() && parent.at([]string{f.Key.String()}).needed {
			return true
		}
	}
	return false
}

// quoted returns a key for a message.
func quoted(key expr.Text, p place) string {
	if key.IsSecret() || p.inSecret && !key.IsSpelledOut() {
		return "(a secret)"
	}
	return fmt.Sprintf("%.80q", key)
}

// text returns the string that Kustomize is to get for v, which may be in a slot.
func (w *walker) text(v expr.Value, p place) (any, error) {
	text, err := v.AsText()
	if err != nil {
		return nil, v.Site.Errorf("cannot be used as a string: %w", err)
	}
	if strings.Contains(text.String(), dollar.Mark) {
		return nil, fmt.Errorf("%s: %w", w.where(p.at), errMark)
	}
	if v.Site == nil {
		w.notePath(p, text.String())
		return text.String(), nil
	}

	switch {
	case p.inSelector && text.String() == "" && !p.mayBeEmpty:
		return nil, v.Site.Errorf("%w", errWidens)
	case p.field != inDocument && p.field != nameInDocument && strings.ContainsAny(text.String(), "\u007f\u0085"):
		return nil, v.Site.Errorf("holds a control character that Kustomize would change")
	case p.isData:
		w.noteSecret(v, build.InData)
	case p.inSelector:
		w.noteSecret(v, build.InField)
	default:
		w.noteSecret(v, build.InName)
	}
	if p.inSecret {
		text = w.scope.AsGiven(text, true)
	}
	rule := p.text
	if rule == nil {
		rule = copied // Kustomize will refuse a string here.
	}
	isWhole := v.Site.Whole
	if written, isLonger := text.AsWritten(); isWhole && isLonger {
		text, isWhole = written, false
	}
	given, err := rule(result{Text: text, isWhole: isWhole, inSecret: p.inSecret, tree: w.tree})
	if err != nil {
		return nil, v.Site.Errorf("%w", err)
	}
	plain := given.String()
	w.notePath(p, plain)
	if isListed(text, v.Site) && p.bringsResources() {
		w.root.Listed[plain] = true
	}
	if p.slot != noSlot && w.hasSlots(v, p) {
		return textSlot(v, given, plain, p.slot == nameSlot), nil
	}
	return plain, nil
}

func (w *walker) notePath(p place, entry string) {
	if p.names != nil && w.file == nil && entry != "" {
		w.root.Paths = append(w.root.Paths, Path{p.names, entry})
	}
}

// noteSecret notes how far messages could show a value, if that is a secret.
func (w *walker) noteSecret(v expr.Value, reach build.Reach) {
	text, isText := v.Data.(expr.Text)
	if v.Site == nil || reach <= w.root.Exposure.Reach || !text.IsSecret() && (isText || !v.Site.Reads.Any(expr.Secret)) {
		return
	}
	exposure := build.Exposure{Reach: reach}
	if reach > build.InData {
		exposure.Place = v.Site.Where()
	}
	w.root.Exposure.Add(exposure)
}

// sourceValue notes what a replacement must know of its value besides the text.
func (w *walker) sourceValue(v expr.Value, p place) (any, error) {
	if pending, ok := v.Data.(expr.Pending); ok && !p.inPlugin {
		w.out.SourceValues = append(w.out.SourceValues, build.SourceValue{Index: p.index, WaitsFor: w.waitFor(pending)})
		return "", nil
	}
	if text, ok := v.Data.(expr.Text); ok && v.Site != nil {
		// A loop that spells out a whole replacement means '3' as a file would.
		isInsideResult := len(v.Site.At) < len(p.at)
		isString := !isInsideResult || !text.IsSpelledOut()
		w.out.SourceValues = append(w.out.SourceValues, build.SourceValue{Index: p.index, IsString: isString})
	}
	return w.value(v, p)
}

// waitFor notes a value that is not there yet, and returns its hole's For.
func (w *walker) waitFor(pending expr.Pending) string {
	w.root.WaitsOn[pending.For] = pending.On
	return pending.For
}
