package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/functionkustomize/function-kustomize/internal/data/fieldpath"
	"github.com/functionkustomize/function-kustomize/internal/engine/charts"
	"github.com/functionkustomize/function-kustomize/internal/engine/files"
	"github.com/functionkustomize/function-kustomize/internal/engine/internals"
	"github.com/functionkustomize/function-kustomize/internal/engine/message"
	"github.com/functionkustomize/function-kustomize/internal/engine/references"
	"github.com/functionkustomize/function-kustomize/internal/engine/schemas"
	"github.com/functionkustomize/function-kustomize/internal/engine/trace"
	"github.com/functionkustomize/function-kustomize/internal/engine/track"
	"github.com/functionkustomize/function-kustomize/internal/model/build"
	"github.com/functionkustomize/function-kustomize/internal/model/kinds"
)

// oneAtATime guards Kustomize's globals, and those that package internals swaps.
var oneAtATime sync.Mutex

// A run is the state of one use of Kustomize.
type run struct {
	req     build.Request
	options *krusty.Options
	// readOnly keeps every transformer from running. Each still reads its files.
	readOnly bool
	// hasMarks is set if the root or a copy has a dollar.Mark.
	hasMarks bool
	// clashes holds the keys of the nameless resources that cannot go by their key.
	clashes []string
	// earlierOrigins holds the annotation of each earlier step's resource, by key.
	earlierOrigins map[string]string

	// disk is nil for a build that can fetch nothing.
	disk *Disk
	// packing is set if what the run reads is to be packed, for a step with these namespaces.
	packing    bool
	namespaces charts.Namespaces

	files    *files.Reader
	kinds    kinds.Set
	schemas  *schemas.Loaded
	tracker  *track.Tracker
	trace    *trace.Recorder
	warnings message.Warnings
	exposure build.Exposure
	// templates are the request's, by their absolute path.
	templates map[string]*build.Root
	// stamped has the namespace that was last given to a binding's subjects.
	stamped map[*resource.Resource]string
	// pluginsWithPaths has the configuration of each plugin that says in which fields it works.
	pluginsWithPaths [][]byte
	// configured counts the transformers that each field has given so far.
	configured map[fieldOf]int

	// failure is the first error that this package saw. Kustomize ignores some
	// errors, and wraps the others in text that may hold secrets.
	failure error
	// refusedURL is what Kustomize tried to fetch.
	refusedURL string
}

// newRun returns a run on fs. Messages give paths from base.
func newRun(fs filesys.FileSystem, base string, req build.Request) *run {
	r := &run{
		req: req, hasMarks: slices.ContainsFunc(req.Overlays(), hasMarks), options: krusty.MakeDefaultOptions(),
		earlierOrigins: map[string]string{}, templates: map[string]*build.Root{}, stamped: map[*resource.Resource]string{}, configured: map[fieldOf]int{},
		trace: trace.New(req), exposure: req.Exposure,
	}
	r.files = files.NewReader(fs, files.Options{
		Base: base, InputRoot: req.Root != nil, Copies: req.Copies, Tree: req.Files, MaxResources: req.MaxResources,
		AddSchema: func(data []byte) error { return r.schemas.Add(data) }, Localize: r.localize,
	})
	r.tracker = track.New(&r.files.Places)
	return r
}

// localize fetches what a file on disk names, if that is allowed. A build in memory fetches nothing.
func (r *run) localize(file string, data []byte) ([]byte, error) {
	if r.disk == nil {
		return data, nil
	}
	return r.disk.remote.Localize(file, r.files.Name(file), data)
}

// do calls work with Kustomize set up for this run, and returns an error that may be shown.
func (r *run) do(work func() error) (err error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	defer internals.WrapTransformers(r.newHook)()
	defer internals.WrapGenerators(r.newGenerator)()
	defer internals.GoOffline(func(url string) { r.refusedURL = url })()
	defer func() {
		cause := recover()
		if cause != nil {
			err = r.fail(r.diagnosePanic(cause))
		}
		if cause != nil || slices.ContainsFunc(r.files.Kustomizations, func(k files.Kustomization) bool { return k.OpenAPI != nil }) {
			schemas.Invalidate()
		}
		if cmp.Or(err, r.failure, r.files.Refused()) != nil {
			err = r.diagnose(err)
		}
	}()

	r.kinds, err = kinds.Load(r.req.Kinds, r.req.Stock, r.files.ReadCRD)
	if err != nil {
		return r.fail(message.Own(err))
	}
	r.schemas = schemas.Load(r.kinds, !r.req.Stock && len(r.req.Kinds) == 0)
	return work()
}

// kustomize builds the kustomization in dir. The resources that it returns
// still have Kustomize's record of renames among their annotations.
func (r *run) kustomize(dir string) (resmap.ResMap, error) {
	defer internals.KeepHistory()()
	m, err := krusty.MakeKustomizer(r.options).Run(r.files, dir)
	if err != nil {
		return nil, err
	}
	r.noteVars() // Kustomize resolves them last.
	if err := r.see(m); err != nil {
		return nil, r.fail(err)
	}
	if slices.Contains(r.files.Root().BuildMetadata, types.TransformerAnnotations) {
		for _, res := range m.Resources() {
			if err := forgetFinisher(res); err != nil {
				return nil, r.fail(err)
			}
		}
	}
	r.trace.Built(m)
	// This comes after the build, when generated names have their hash.
	options := references.Options{Kinds: r.kinds, Stock: r.req.Stock, Configurations: r.files.Configurations, Tracker: r.tracker, Trace: r.trace}
	links, err := references.Follow(m.Resources(), r.localConfig(), options)
	if err != nil {
		return nil, r.fail(err)
	}
	for _, link := range append(r.subjectLinks(m), links...) {
		facts := r.tracker.Facts(link.From)
		facts.Links = append(facts.Links, build.Link{To: files.IDOf(link.To), Path: link.Path, Before: r.unmarked(link.Before), After: r.unmarked(link.After)})
	}
	return m, r.correctManagedBy(m)
}

// see shows the tracker the resources that Kustomize has at some point.
func (r *run) see(m resmap.ResMap) error {
	if limit := r.req.MaxResources; limit > 0 && m.Size() > limit {
		return files.TooMany(limit)
	}
	return r.tracker.See(m)
}

// localConfig returns the resources that an annotation keeps out of the output.
func (r *run) localConfig() []*resource.Resource {
	return slices.DeleteFunc(r.tracker.Seen(), func(res *resource.Resource) bool {
		local := fieldpath.Node(res.YNode(), "metadata", "annotations", konfig.IgnoredByKustomizeAnnotation)
		return local == nil || local.Value == "false"
	})
}

// correctManagedBy sets the label that buildMetadata's managedByLabel asks for.
// The library gives it the version of whichever program it is linked into.
func (r *run) correctManagedBy(m resmap.ResMap) error {
	if !slices.Contains(r.files.Root().BuildMetadata, types.ManagedByLabelOption) {
		return nil
	}
	for _, res := range m.Resources() {
		if err := res.PipeE(yaml.SetLabel(konfig.ManagedbyLabelKey, "kustomize-"+Version)); err != nil {
			return err
		}
	}
	return nil
}

// fail records err as the cause of the run's failure, unless there is one already.
func (r *run) fail(err error) error {
	r.failure = cmp.Or(r.failure, err)
	return err
}

// diagnose returns the clearest cause of a failed run. err is Kustomize's.
func (r *run) diagnose(err error) error {
	if fault := r.files.CheckKustomizations(); fault != nil {
		return fault
	}
	if r.refusedURL != "" {
		return files.NotFetched("", r.refusedURL)
	}
	if fault := cmp.Or(r.files.Refused(), r.failure); fault != nil {
		return message.Reworded(fault)
	}
	return cmp.Or(r.sameName(err), r.files.Locate(err))
}

func (r *run) diagnosePanic(cause any) error {
	for _, res := range r.tracker.Seen() {
		if strings.Contains(res.GetName()+res.GetNamespace(), ",") {
			return message.Errorf("%s: Kustomize cannot rename or patch a resource with a comma in its name", track.Describe(res))
		}
	}
	return message.At(r.files.NameIn(""), fmt.Errorf("%v", cause))
}
