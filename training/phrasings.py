"""Model-written ways of asking for each type of answer, and the kinds of form that they appear on."""
# ruff: noqa: E501

from dataclasses import dataclass


@dataclass(frozen=True)
class Slot:
    """A question on a form. Alternatives are separated by "|"."""

    type: str
    labels: str
    names: str = ""
    # An input's type, "textarea", or "select" or "radio" with a key of OPTIONS after a colon.
    kinds: str = "text"
    examples: str = ""


def _numbers(first: int, last: int, step: int = 1) -> str:
    return "|".join(map(str, range(first, last + step, step)))


OPTIONS = {
    "title": "Mr|Mrs|Ms|Miss|Dr|Mx",
    "sex": "Female|Male|Non-binary|Prefer not to say",
    "state": "Alabama|Alaska|Arizona|Arkansas|California|Colorado|Florida|Ohio|Texas|Washington|Wisconsin|Wyoming",
    "country": "Afghanistan|Albania|Australia|Canada|France|Germany|India|United Kingdom|United States|Zimbabwe",
    "city": "Boston|Chicago|Denver|Leeds|London|Manchester|Paris|Seattle|Sydney",
    "airport": "Atlanta (ATL)|Boston Logan (BOS)|Denver International (DEN)|London Heathrow (LHR)|Seattle (SEA)",
    "card": "Visa|Mastercard|American Express|Discover",
    "dial": "+1|+33|+44|+49|+61|+91",
    "count": _numbers(1, 8),
    "few": _numbers(0, 5),
    "day": _numbers(1, 31),
    "month": "January|February|March|April|May|June|July|August|September|October|November|December",
    "mm": "|".join(f"{month:02}" for month in range(1, 13)),
    "past": _numbers(2015, 1920, -1),
    "soon": _numbers(2025, 2036),
    "clock": "9:00 AM|9:30 AM|10:00 AM|11:00 AM|12:00 PM|1:30 PM|5:00 PM|7:30 PM",
    "clock24": "08:00|08:30|09:00|12:00|13:00|17:30|18:00|20:00",
    "price": "$10|$25|$50|$100|$250|$1,000",
    "cabin": "Economy|Premium economy|Business|First",
    "trip": "Round trip|One way|Multi-city",
    "size": "Small|Medium|Large|Extra large",
    "style": "Thin|Regular|Deep|Classic|Red|Blue|Black",
    "delivery": "Standard|Express|Next day|Collection",
    "reach": "Email|Phone|Text message|Post",
    "yes": "Yes|No",
    "sort": "Relevance|Newest first|Price: low to high|Rating",
    "topic": "General enquiry|Billing|Support|Sales|Other",
}

SLOTS = {
    "title": Slot("honorific-prefix", "Title|Salutation|Prefix", "title|salutation", "text|select:title|select:title|radio:title"),
    "name": Slot("name", "Name|Full name|Your name|Contact name|Passenger name|Patient name|Guest name|Recipient|Emergency contact name|Name for the order|What is your name?", "name|fullname|custname"),
    "given": Slot("given-name", "First name|Given name|Forename|First|Given names|Christian name", "fname|first|given"),
    "middle": Slot("additional-name", "Middle name|Middle initial|MI|Middle names", "mname|middle"),
    "family": Slot("family-name", "Last name|Surname|Family name|Last|Maiden name", "lname|last|surname"),
    "email": Slot("email", "Email|E-mail|Email address|Your email|Work email|Confirm email|Contact email", "email|mail", "text|email", "you@example.com"),
    "tel": Slot("tel", "Phone|Telephone|Phone number|Mobile|Mobile number|Cell|Cell phone|Daytime phone|Contact number|Home phone|Fax|Tel|Best number to call", "phone|tel|mobile", "text|tel", "(555) 555-0100"),
    "dial": Slot("tel-country-code", "Country code|Dialling code|Calling code", "dial_code|phone_country", "text|select:dial", "+1"),
    "street": Slot("street-address", "Address|Street|Street address|Address line 1|Street name|Delivery address|Home address|Road|Mailing address", "address|addr1|street", examples="123 Main St"),
    "house": Slot("house-number", "House number|House no.|Street number|Building number|Door number|House #", "house|houseno|street_number", "text|text|number"),
    "line2": Slot("address-line2", "Address line 2|Apartment|Apt, suite, etc.|Flat|Unit|Suite|Floor", "addr2|apt"),
    "city": Slot("address-level2", "City|Town|Town or city|City/Town|Suburb|Village|Home town|Locality|Place of birth|City of birth|Which city do you live in?", "city|town", "text|text|text|select:city"),
    "region": Slot("address-level1", "State|County|Province|Region|State/Province|Territory", "state|region", "text|select:state"),
    "zip": Slot("postal-code", "ZIP|ZIP code|Zip|Postcode|Post code|Postal code|ZIP/Postal code|Eircode|Billing ZIP", "zip|postcode|pc", "text|text|text|text|number|tel", "12345"),
    "country": Slot("country", "Country|Country/Region|Country of residence|Nationality|Citizenship|Country of birth", "country", "text|select:country"),
    "company": Slot("organization", "Company|Organisation|Organization|Employer|Business name|Company name|School|University", "company|org"),
    "job": Slot("other", "Job title|Occupation|Position|Role|Department|Profession|Relationship|Favourite colour|Language", "job|role"),
    "sex": Slot("sex", "Gender|Sex|I am", "gender|sex", "select:sex|radio:sex"),
    "bday": Slot("bday", "Date of birth|Birth date|Birthday|DOB|Birthdate|Born|Your date of birth|When were you born?|D.O.B.", "dob|birth|bday", "text|text|date", "MM/DD/YYYY|DD/MM/YYYY"),
    "bday-day": Slot("bday-day", "Day|Birth day|Date of birth|Day of birth", "dob_day|bd|birthDay", "text|select:day", "DD"),
    "bday-month": Slot("bday-month", "Month|Birth month|Month of birth", "dob_month|bm|birthMonth", "text|select:month|select:mm", "MM"),
    "bday-year": Slot("bday-year", "Year|Birth year|Year of birth", "dob_year|by|birthYear", "text|select:past", "YYYY"),
    "day": Slot("date-day", "Day", "day|dd|start_day", "text|select:day", "DD"),
    "month": Slot("date-month", "Month", "month|mm|start_month", "text|select:month|select:mm", "MM"),
    "year": Slot("date-year", "Year|Graduation year|Model year", "year|yy|start_year", "text|select:soon", "YYYY"),
    "age": Slot("number", "Age|Your age|Years of experience|Number of dependants|Height (cm)|Weight (kg)|Number of employees|Mileage|Hours per week", "age|num", "text|number"),
    "id": Slot("id-number", "Passport number|Social Security number|SSN|Account number|Member ID|Policy number|Booking reference|Order number|Licence number|Student ID|Tax ID|Flight number|Tracking number|Customer number|Reference number|IBAN|Routing number|Confirmation code", "ref|acct|idno"),
    "url": Slot("url", "Website|OpenID|Web address|URL|Homepage|Portfolio link|LinkedIn profile", "url|website", "text|url", "https://"),
    "user": Slot("username", "Username|User name|User ID|Login|Screen name", "user|login"),
    "user-or-email": Slot("username-or-email", "Username or email|Email or username|Email, phone or username", "user|login"),
    "password": Slot("current-password", "Password|Your password|Current password", "pass|pwd", "password"),
    "new-password": Slot("new-password", "New password|Create a password|Confirm password|Repeat password", "pass2|newpwd", "password"),
    "code": Slot("one-time-code", "Verification code|One-time code|6-digit code|Enter the code we sent you|Authentication code|SMS code", "otp|code", "text|text|tel|number"),
    "captcha": Slot("captcha", "Captcha|Type the characters you see|Enter the text in the image|Enter the code shown|Anti-spam question|What is 3 + 4?|Image verification|Are you human?|Type the letters above|Security check|Word verification", "captcha|verify_image|antispam|human"),
    "cc-name": Slot("cc-name", "Name on card|Cardholder|Cardholder name", "ccname|holder"),
    "cc-type": Slot("cc-type", "Card type|Card", "cctype", "select:card|radio:card"),
    "cc-number": Slot("cc-number", "Card number|Credit card number|Debit or credit card|Card no.", "ccnum|card", "text|text|tel", "1234 5678 9012 3456"),
    "cc-exp": Slot("cc-exp", "Expiry|Expiry date|Expiration date|Expires|Valid thru|Exp. date", "exp|ccexp", examples="MM/YY"),
    "cc-month": Slot("cc-exp-month", "Expiry month|Month|Expiration date|Expiry", "exp_month|ccmonth", "select:mm|select:month|text", "MM"),
    "cc-year": Slot("cc-exp-year", "Expiry year|Year", "exp_year|ccyear", "select:soon|text", "YY"),
    "csc": Slot("cc-csc", "CVV|CVC|Security code|Card security code|CSC", "cvv|csc", "text|text|tel|password"),
    "fly-from": Slot("airport", "From|From|Flying from|Origin|Leaving from|Departure airport|Where from?|Depart from|From airport|Departure city or airport", "from|origin|dep_airport", "text|text|text|search|select:airport", "City or airport|Airport code"),
    "fly-to": Slot("airport", "To|To|Flying to|Destination|Going to|Arrival airport|Where to?|Arrive at|To airport", "to|dest|arr_airport", "text|text|text|search|select:airport", "City or airport|Airport code"),
    "airport": Slot("airport", "Airport|Home airport|Nearest airport|Pick-up airport|Airport code|Preferred airport", "airport|iata", "text|text|select:airport"),
    "depart": Slot("date", "Depart|Departure|Departure date|Departing|Leave on|Outbound|Travel date|Date|Leaving", "depart|date1|outbound", "text|date", "MM/DD/YYYY|Add date"),
    "return": Slot("date", "Return|Return date|Returning|Inbound|Coming back", "return|date2", "text|date", "MM/DD/YYYY|Add date"),
    "trip": Slot("other", "Trip type|Trip|Journey", "trip", "radio:trip|select:trip"),
    "cabin": Slot("other", "Class|Cabin|Travel class|Seat", "cabin", "select:cabin|radio:cabin"),
    "adults": Slot("number", "Adults|Passengers|Travellers|Travelers|Number of adults|Adults (18+)", "adults|pax", "text|number|select:count"),
    "children": Slot("number", "Children|Infants|Kids|Seniors|Bags", "children|chd", "text|number|select:few"),
    "guests": Slot("number", "Guests|Party size|Number of people|People|Rooms|Nights|Seats|Tickets|Number of guests|Bedrooms", "guests|party", "text|number|select:count"),
    "place": Slot("address-level2", "Destination|City|Where are you going?|Destination city|Location", "destination|where"),
    "check-in": Slot("date", "Check-in|Check in date|Arrival|Arrival date|Start date|Pick-up date|From date", "checkin|start", "text|date", "DD/MM/YYYY"),
    "check-out": Slot("date", "Check-out|Check out date|Departure date|End date|Drop-off date|To date|Until", "checkout|end", "text|date", "DD/MM/YYYY"),
    "date": Slot("date", "Date|Appointment date|Preferred date|Delivery date|Event date|Due date|Date of visit|Date of purchase|Available from|Issue date|Deadline", "date|when", "text|text|date", "MM/DD/YYYY|YYYY-MM-DD"),
    "date-from": Slot("date", "From|Between", "date_from|startDate", "text|date", "MM/DD/YYYY"),
    "date-to": Slot("date", "To|Until", "date_to|endDate", "text|date", "MM/DD/YYYY"),
    "time": Slot("time", "Time|Preferred time|Delivery time|Start time|End time|Pick-up time|Arrival time|Departure time|Appointment time|Best time to call|What time?|Time of day", "time|slot", "text|text|text|time|select:clock|select:clock24", "HH:MM|9:30 AM"),
    "time-from": Slot("time", "From|Opens|Starts at", "time_from|startTime", "text|time|select:clock24", "HH:MM"),
    "time-to": Slot("time", "To|Closes|Ends at", "time_to|endTime", "text|time|select:clock24", "HH:MM"),
    "money": Slot("money", "Amount|Price|Budget|Donation amount|Salary|Annual income|Cost|Payment amount|Tip|Loan amount|Deposit|Amount ($)|Amount (£)|Monthly rent|Total|Your bid|Expected salary|Fee|Down payment", "amount|amt|price", "text|text|text|number|number|select:price", "0.00|$"),
    "price-from": Slot("money", "From|From|Min price|Minimum price|Price from|Min", "price_from|minPrice", "text|number|select:price", "$|0.00"),
    "price-to": Slot("money", "To|To|Max price|Maximum price|Price to|Max", "price_to|maxPrice", "text|number|select:price", "$|0.00"),
    "mail-from": Slot("email", "From|From|From|Sender|Reply to|Your email", "from|sender", "text|email", "you@example.com"),
    "mail-to": Slot("email", "To|To|To|Send to|Recipients|Friend's email", "to|rcpt", "text|email", "name@example.com"),
    "mail-cc": Slot("email", "Cc|Bcc", "cc|bcc", "text|email"),
    "subject": Slot("other", "Subject|Topic|Summary|Event name|Headline|Product name|Payment reference", "subject"),
    "work-title": Slot("other", "Title|Book title|Post title", "title"),
    "author": Slot("name", "Author|Artist|Written by", "author"),
    "misc": Slot("other", "Breed|Make|Model|Brand|Course|Team|Project|Store|Allergies|Medication|Species|Genre|Skills|Hobby|Tags|Venue|Item|Material|Degree|Club|Route|Plan|Group|Fruit|Dish|Instrument|Condition|Office|Station|Sport"),
    "topic": Slot("other", "Topic|Reason|Category|Department|How did you hear about us?", "topic", "select:topic|radio:topic"),
    "message": Slot("comment", "Message|Your message|Comments|Notes|Special requests|Delivery instructions|Description|Feedback|Details|Cover letter|Anything else?|Review|Reason for visit", "message|body|notes", "textarea|textarea|textarea|text"),
    "search": Slot("search", "Search|Keywords|Search this site|Find|What are you looking for?|Search products", "q|query|s", "text|search"),
    "sort": Slot("other", "Sort by|Order", "sort", "select:sort"),
    "size": Slot("other", "Size|Pizza size|Portion", "size", "select:size|radio:size"),
    "style": Slot("other", "Crust|Colour|Color|Style|Flavour|Room type", "style", "select:style|radio:style"),
    "quantity": Slot("number", "Quantity|Qty|How many?|Number of items|Copies|Number", "qty|quantity", "text|number|select:count"),
    "delivery": Slot("other", "Delivery|Shipping method|Service", "shipping", "select:delivery|radio:delivery"),
    "reach": Slot("other", "Contact me by|Preferred contact method", "contact_by", "select:reach|radio:reach"),
    "yes": Slot("other", "Are you a member?|Is this a gift?|Do you smoke?|Have you visited before?", "yn", "radio:yes"),
    "coupon": Slot("other", "Promo code|Coupon|Discount code|Voucher", "promo|coupon"),
    "agree": Slot("other", "I agree to the terms|Remember me|Email me offers|Same as billing address|Flexible dates|Direct flights only|Extra cheese|Gift wrap", "agree|opt", "checkbox"),
}  # fmt: skip

# In order. "a/b" is either, "a+b" is both, and "?" marks what a form may leave out.
_PERSON = "title? name/given+family/given+family/given+middle+family/family+given/family"
_ADDRESS = "street/house+street line2? city region? zip country?"
_BIRTH = "bday/bday/bday/bday-day+bday-month+bday-year/bday-month+bday-day+bday-year"
FORMS = (
    "trip? fly-from fly-to depart time? return? adults? children? cabin? agree?",
    "trip? fly-from fly-to depart/month+day+year return? adults cabin? money? name? email?",
    "fly-from fly-to depart/adults/cabin?",
    "fly-from fly-to date time? adults/guests?",
    "name? email? fly-from fly-to date/depart return? adults? message?",
    "work-title author? year/date/topic? money? message?",
    "name? airport date time? id? tel? adults?",
    "place check-in check-out adults/guests children? style? money? message?",
    "name? date/day+month+year time guests? tel? email? message?",
    "subject? date? time-from time-to message?",
    "search? date-from date-to sort?",
    "search? city? price-from price-to guests? sort?",
    "mail-from? mail-to mail-cc? subject message",
    "mail-from mail-to subject message?",
    "name? mail-from mail-to message captcha?",
    f"{_PERSON} email? tel/dial+tel? company? {_ADDRESS} delivery? message? agree?",
    f"{_PERSON} {_BIRTH} sex? age? id? tel? email? {_ADDRESS} reach? yes?",
    f"{_PERSON} email tel? url? company? job? money? date? message?",
    f"given+family? user? email new-password new-password? {_BIRTH}? sex? captcha? agree?",
    "money? cc-name? cc-type? cc-number cc-exp/cc-month+cc-year csc zip? coupon?",
    "name? id? money date? subject? email?",
    "size style? agree? quantity name? tel? street? time? money? message?",
    "name email tel? topic/subject? message captcha?",
    "user/user-or-email/email password agree?",
    "tel? code",
)
# Slots whose bare label means something else away from their own form.
NEED_CONTEXT = frozenset(
    "title work-title fly-from fly-to mail-from mail-to mail-cc price-from price-to date-from date-to time-from time-to "
    "cc-month cc-year cc-exp bday-day bday-month bday-year place depart return".split()
)
# A bare "From" and "To" are a journey, so the ends of a range always have a name that tells.
RANGE_ENDS = frozenset("price-from price-to date-from date-to time-from time-to".split())
