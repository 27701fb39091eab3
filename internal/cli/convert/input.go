package convert

import "cmp"

// This file has the input of function-patch-and-transform. A Composition's spec.resources has the same shape,
// with some defaults and older spellings.

const inputAPIVersion = "pt.fn.crossplane.io/v1beta1"

type input struct {
	APIVersion  string     `json:"apiVersion"`
	Kind        string     `json:"kind"`
	Metadata    any        `json:"metadata"`
	PatchSets   []patchSet `json:"patchSets"`
	Environment struct {
		Patches []patch `json:"patches"`
	} `json:"environment"`
	Resources []template `json:"resources"`
	TTL       string     `json:"ttl"`
	Secret    secretRef  `json:"writeConnectionSecretToRef"`
}

type patchSet struct {
	Name    string  `json:"name"`
	Patches []patch `json:"patches"`
}

type template struct {
	Name              string             `json:"name"`
	Base              map[string]any     `json:"base"`
	Patches           []patch            `json:"patches"`
	ConnectionDetails []connectionDetail `json:"connectionDetails"`
	ReadinessChecks   []readinessCheck   `json:"readinessChecks"`
}

type patch struct {
	Type          string      `json:"type"`
	PatchSetName  string      `json:"patchSetName"`
	FromFieldPath string      `json:"fromFieldPath"`
	ToFieldPath   string      `json:"toFieldPath"`
	Combine       combine     `json:"combine"`
	Transforms    []transform `json:"transforms"`
	Policy        policy      `json:"policy"`

	// place is where it is written, and comment what its author says there.
	place, comment string
	// readers counts the resources that have it from a patch set.
	readers int
}

type combine struct {
	Variables []struct {
		FromFieldPath string `json:"fromFieldPath"`
	} `json:"variables"`
	Strategy string `json:"strategy"`
	String   struct {
		Format string `json:"fmt"`
		// Type means nothing here. It is often written all the same, as a string transform has one.
		Type string `json:"type"`
	} `json:"string"`
}

type policy struct {
	FromFieldPath string `json:"fromFieldPath"`
	ToFieldPath   string `json:"toFieldPath"`
	MergeOptions  *struct {
		KeepMapValues bool `json:"keepMapValues"`
		AppendSlice   bool `json:"appendSlice"`
	} `json:"mergeOptions"`
}

// A merging is a policy other than Replace.
type merging struct{ keeps, appends bool }

var mergings = map[string]merging{
	"MergeObjects":                  {keeps: true},
	"MergeObject":                   {keeps: true},
	"MergeObjectsAppendArrays":      {keeps: true, appends: true},
	"ForceMergeObjects":             {},
	"ForceMergeObjectsAppendArrays": {appends: true},
	"AppendArray":                   {appends: true},
}

func (m merging) String() string {
	name := "MergeObjects"
	if !m.keeps {
		name = "Force" + name
	}
	if m.appends {
		name += "AppendArrays"
	}
	return name
}

type transform struct {
	Type string `json:"type"`
	Math struct {
		Type     string `json:"type"`
		Multiply *int64 `json:"multiply"`
		ClampMin *int64 `json:"clampMin"`
		ClampMax *int64 `json:"clampMax"`
	} `json:"math"`
	Map     map[string]any  `json:"map"`
	Match   matchTransform  `json:"match"`
	String  stringTransform `json:"string"`
	Convert struct {
		ToType string `json:"toType"`
		Format string `json:"format"`
	} `json:"convert"`
}

type matchTransform struct {
	Patterns []struct {
		Type    string `json:"type"`
		Literal string `json:"literal"`
		Regexp  string `json:"regexp"`
		Result  any    `json:"result"`
	} `json:"patterns"`
	FallbackValue any    `json:"fallbackValue"`
	FallbackTo    string `json:"fallbackTo"`
}

type stringTransform struct {
	Type    string `json:"type"`
	Format  string `json:"fmt"`
	Convert string `json:"convert"`
	Trim    string `json:"trim"`
	Regexp  struct {
		Match string `json:"match"`
		Group int    `json:"group"`
	} `json:"regexp"`
	Join struct {
		Separator string `json:"separator"`
	} `json:"join"`
	Replace struct {
		Search  string `json:"search"`
		Replace string `json:"replace"`
	} `json:"replace"`
}

type readinessCheck struct {
	Type           string `json:"type"`
	FieldPath      string `json:"fieldPath"`
	MatchString    string `json:"matchString"`
	MatchInteger   int64  `json:"matchInteger"`
	MatchCondition struct {
		Type   string `json:"type"`
		Status string `json:"status"`
	} `json:"matchCondition"`
}

type connectionDetail struct {
	Name                    string  `json:"name"`
	Type                    string  `json:"type"`
	FromConnectionSecretKey string  `json:"fromConnectionSecretKey"`
	FromFieldPath           string  `json:"fromFieldPath"`
	Value                   *string `json:"value"`
}

type secretRef struct {
	Name      string  `json:"name"`
	Namespace string  `json:"namespace"`
	Patches   []patch `json:"patches"`
}

// An end is what a patch reads or writes.
type end int

const (
	composite end = iota
	composed
	environment
)

// A direction is what a type of patch means.
type direction struct {
	from, to end
	combines bool
}

const defaultType = "FromCompositeFieldPath"

var (
	ofResource = map[string]direction{
		defaultType:                {from: composite, to: composed},
		"CombineFromComposite":     {from: composite, to: composed, combines: true},
		"ToCompositeFieldPath":     {from: composed, to: composite},
		"CombineToComposite":       {from: composed, to: composite, combines: true},
		"FromEnvironmentFieldPath": {from: environment, to: composed},
		"CombineFromEnvironment":   {from: environment, to: composed, combines: true},
		"ToEnvironmentFieldPath":   {from: composed, to: environment},
		"CombineToEnvironment":     {from: composed, to: environment, combines: true},
	}
	ofEnvironment = map[string]direction{
		defaultType:                {from: composite, to: environment},
		"ToEnvironmentFieldPath":   {from: composite, to: environment},
		"CombineFromComposite":     {from: composite, to: environment, combines: true},
		"ToCompositeFieldPath":     {from: environment, to: composite},
		"FromEnvironmentFieldPath": {from: environment, to: composite},
		"CombineToComposite":       {from: environment, to: composite, combines: true},
	}
	ofSecret = map[string]direction{defaultType: ofResource[defaultType], "CombineFromComposite": ofResource["CombineFromComposite"]}
)

func (p patch) target() string { return cmp.Or(p.ToFieldPath, p.FromFieldPath) }
