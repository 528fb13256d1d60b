"""What English abbreviations, units and symbols stand for."""


def _table(text: str) -> dict[str, tuple[str, ...]]:
    rows = (row.strip().split("=") for row in text.split(","))
    return {short: tuple(longs.split("|")) for shorts, longs in rows for short in shorts.split("|")}


# Not from `calendar`, whose names follow the locale.
MONTHS = tuple("January February March April May June July August September October November December".split())
MONTH_PATTERN = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|Sept"

ABBREVIATIONS = _table(
    """st=saint|street, ste=sainte|suite, dr=doctor|drive, mt=mount, ft=fort|feet, pt=point|port, ave=avenue, rd=road,
    blvd=boulevard, ln=lane, hwy=highway, pkwy=parkway, sq=square, apt=apartment, bldg=building, hts=heights,
    mr=mister, mrs=missus|misses, ms=miz, mx=mix, prof=professor, rev=reverend, capt=captain, sgt=sergeant,
    lt=lieutenant, jr=junior, sr=senior, dept=department, univ=university, govt=government, assn=association,
    inc=incorporated, ltd=limited, corp=corporation, bros=brothers, intl=international, natl|ntl=national,
    vs=versus, etc=et cetera, approx=approximately, misc=miscellaneous, qty=quantity, vol=volume, tel=telephone,
    ok=okay, xs=extra small, xl=extra large, xxl=extra extra large|double extra large|double x l,
    jan=january, feb=february, mar=march, apr=april, jun=june, jul=july, aug=august, sep|sept=september,
    oct=october, nov=november, dec=december,
    mon=monday, tue|tues=tuesday, wed=wednesday, thu|thur|thurs=thursday, fri=friday, sat=saturday, sun=sunday"""
)

# These count only after a number. Each has its plural first, and its singular last.
UNITS = _table(
    """"|″|”|in=inches|inch, '|′|ft=feet|foot, yd=yards|yard, mi=miles|mile, mm=millimeters|millimetres|millimeter,
    cm=centimeters|centimetres|centimeter, m=meters|metres|million|meter, km=kilometers|kilometres|kilometer,
    mg=milligrams|milligram, g=grams|gram, kg=kilograms|kilos|kilogram, lb|lbs=pounds|pound, oz=ounces|ounce,
    ml=milliliters|millilitres|milliliter, l=liters|litres|liter, gal=gallons|gallon, kb=kilobytes|kilobyte,
    mb=megabytes|megs|megabyte, gb=gigabytes|gigs|gig|gigabyte, tb=terabytes|terabyte, hz=hertz, mhz=megahertz,
    ghz=gigahertz, w=watts|watt, kw=kilowatts|kilowatt, v=volts|volt, mph=miles per hour|miles an hour,
    sec|secs=seconds|second, min|mins=minutes|minute, h|hr|hrs=hours|hour, wk|wks=weeks|week, mo|mos=months|month,
    yr|yrs=years|year, pc|pcs=pieces|piece, k=thousand, %=percent, °=degrees|degree,
    °c=degrees celsius|degrees, °f=degrees fahrenheit|degrees"""
)

# The unit and its hundredth.
CURRENCIES = {"$": ("dollar", "cents"), "£": ("pound", "pence"), "€": ("euro", "cents")}

SYMBOLS = _table(
    """&=and, %=percent, +=plus, @=at, #=number|sharp, <=less than|under, >=more than|over, °=degrees,
    ½=half|and a half, ¼=quarter|and a quarter, ¾=three quarters|and three quarters"""
)
